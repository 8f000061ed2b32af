package request

import (
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a body by its byte order mark or declared charset, else as UTF-8. It reports false for one that is not text.
func Text(body []byte, contentType string) (string, bool) {
	_, params, _ := mime.ParseMediaType(contentType)
	var decoder transform.Transformer = transform.Nop
	if encoding, err := htmlindex.Get(params["charset"]); err == nil {
		decoder = encoding.NewDecoder()
	}
	text, _, err := transform.String(unicode.BOMOverride(decoder), string(body))
	return text, err == nil && utf8.ValidString(text) && !strings.ContainsRune(text, 0)
}
