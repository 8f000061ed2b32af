package tab

import (
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Address turns what a person types in an address bar into a URL: a bare host, a local file's path, or a URL.
func Address(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	scheme, rest, _ := strings.Cut(typed, ":")
	scheme = strings.ToLower(scheme)
	switch {
	case scheme == "javascript":
		return "", fault.New("bad_url", "a javascript: URL is not a page").WithHint("tabwire eval %s", quote.Shell(rest))
	case strings.HasPrefix(rest, "//") && !strings.ContainsAny(scheme, "/?#"),
		slices.Contains([]string{"about", "data", "blob", "file", "view-source"}, scheme):
		return typed, nil
	}
	if info, err := os.Stat(typed); (err == nil && !info.IsDir()) || isPath(typed) {
		return fileAddress(typed)
	}
	parsed, err := url.Parse("//" + typed)
	if err != nil || parsed.Hostname() == "" {
		return "", fault.New("bad_url", "%s is neither a URL nor a file", quote.Text(typed)).
			WithHint("tabwire goto example.com")
	}
	host := strings.ToLower(parsed.Hostname())
	if host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host) != nil {
		return "http://" + typed, nil
	}
	return "https://" + typed, nil
}

func isPath(typed string) bool {
	slashed := filepath.ToSlash(typed)
	return filepath.IsAbs(typed) || strings.HasPrefix(slashed, "./") || strings.HasPrefix(slashed, "../")
}

func fileAddress(path string) (string, error) {
	fragment := ""
	_, err := os.Stat(path)
	if at := strings.LastIndexByte(path, '#'); err != nil && at > 0 {
		path, fragment = path[:at], path[at+1:]
		_, err = os.Stat(path)
	}
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return "", fault.New("unreadable_file", "cannot open the file: %w", err).WithHint("check the path, or give a whole URL")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), Fragment: fragment}
	return address.String(), nil
}
