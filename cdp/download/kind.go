package download

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"tabwire/cdp/tab"
)

// NamesPage reports whether a file name is that of a web page.
func NamesPage(name string) bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml"}, strings.ToLower(path.Ext(name)))
}

// IsPageInDisguise reports a web page under a name that promises another format, as a link's download attribute gives a
// login form. Exports named .xls or .doc are often HTML by design.
func IsPageInDisguise(name string, start []byte) bool {
	promises := slices.Contains([]string{".pdf", ".zip", ".gz", ".csv", ".json", ".xlsx", ".docx", ".png", ".jpg", ".jpeg"}, strings.ToLower(path.Ext(name)))
	return promises && strings.HasPrefix(http.DetectContentType(start), "text/html")
}

func isPage(header http.Header) bool {
	kind := tab.MediaType(header)
	return (kind == "text/html" || kind == "application/xhtml+xml") && !tab.IsAttachment(header)
}
