package secret

import (
	"encoding/json"
	"strings"
)

// A key this long is no word of an output format, so masking it cannot break a reader.
const longKey = 8

// RedactJSON masks the secrets in a JSON document's strings and numbers, and leaves its structure and layout alone,
// even if a secret is "true" or "data".
func (r *Redactor) RedactJSON(document []byte) []byte {
	if r.Empty() {
		return document
	}
	out := make([]byte, 0, len(document))
	for rest := string(document); rest != ""; {
		token := nextToken(rest)
		rest = rest[len(token):]
		isKey := strings.HasPrefix(rest, ":")
		if token[0] == '"' && (!isKey || len(token) >= longKey+len(`""`)) {
			token = r.redactString(token)
		} else if len(token) >= shortValue && isDigit(token[0]) && r.Redact(token) == Mask {
			token = `"` + Mask + `"`
		}
		out = append(out, token...)
	}
	return out
}

func (r *Redactor) redactString(token string) string {
	var text string
	if r.Redact(token) == token || json.Unmarshal([]byte(token), &text) != nil {
		return token
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r.Redact(text)) // A string always encodes.
	return strings.TrimSuffix(out.String(), "\n")
}

// nextToken returns a whole string or number, or else one byte.
func nextToken(text string) string {
	end := 1
	switch {
	case text[0] == '"':
		for end < len(text) && text[end] != '"' {
			if text[end] == '\\' {
				end++
			}
			end++
		}
		end++
	case text[0] == '-' || isDigit(text[0]):
		end = len(text) - len(strings.TrimLeft(text, "0123456789+-.eE"))
	}
	return text[:min(end, len(text))]
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
