package request

import (
	"bytes"
	"encoding/xml"
	"io"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a body by its byte order mark, its declared charset or the one that its markup names, else as UTF-8.
// It reports false for one that is not text.
func Text(body []byte, contentType string) (string, bool) {
	var decoder transform.Transformer = transform.Nop
	if encoding, _ := charset.Lookup(charsetOf(body, contentType)); encoding != nil {
		decoder = encoding.NewDecoder()
	}
	text, _, err := transform.String(unicode.BOMOverride(decoder), string(body))
	return text, err == nil && utf8.ValidString(text) && !strings.ContainsRune(text, 0)
}

func charsetOf(body []byte, contentType string) (name string) {
	switch kind, params, _ := mime.ParseMediaType(contentType); {
	case params["charset"] != "" || utf8.Valid(body):
		return params["charset"]
	case kind == "text/html":
		_, name, _ = charset.DetermineEncoding(body, kind)
	case strings.HasSuffix(kind, "xml"):
		declaration := xml.NewDecoder(bytes.NewReader(body))
		declaration.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
			name = label
			return rest, nil
		}
		_, _ = declaration.RawToken()
	}
	return name
}
