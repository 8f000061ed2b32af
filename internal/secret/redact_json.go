package secret

import (
	"encoding/json"
	"slices"
	"strings"

	"tabwire/internal/credential"
)

// A key this long, or not in lower case, is no word of an output format, so masking it cannot break a reader.
const longKey = 8

// RedactJSON masks the secrets in a JSON document's strings and numbers, and leaves its structure and layout alone,
// even if a secret is "true" or "data".
func (r *Redactor) RedactJSON(document []byte) []byte {
	if r.Empty() {
		return document
	}
	out, key := make([]byte, 0, len(document)), ""
	for rest := string(document); rest != ""; {
		token := nextToken(rest)
		rest = rest[len(token):]
		switch {
		case token[0] == '"' && strings.HasPrefix(strings.TrimLeft(rest, " \t\r\n"), ":"):
			if key = token; len(token) >= longKey+len(`""`) || strings.Trim(token, `"_abcdefghijklmnopqrstuvwxyz`) != "" {
				token = r.redactString(token, "")
			}
		case token[0] == '"':
			token = r.redactString(token, key)
		case token == "}":
			key = ""
		case isDigit(token[0]) && r.isSecretNumber(token, key):
			token = `"` + Mask + `"`
		}
		out = append(out, token...)
	}
	return out
}

func (r *Redactor) redactString(token, key string) string {
	text := strings.Trim(token, `"`)
	if strings.Contains(token, `\`) && json.Unmarshal([]byte(token), &text) != nil {
		return token
	}
	found := r.find(text, InOutput, key)
	if len(found) == 0 {
		return token
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	// A body or a script's result may be a document of its own.
	if isJSON(text) {
		text = r.Redact(text)
	} else {
		text = masked(text, found)
	}
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSuffix(out.String(), "\n")
}

func (r *Redactor) isSecretNumber(token, key string) bool {
	// A key that says nothing leaves the number to be judged as bare text is.
	if key += ":"; key == ":" || key == `"value":` {
		key = ""
	}
	found := r.Find(key+token, InOutput)
	return len(token) >= shortValue && slices.Contains(found, credential.Match{Start: len(key), End: len(key + token)})
}

// isJSON reports an object or a list, or one of those on each line.
func isJSON(text string) bool {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if strings.IndexAny(text, "{[") != 0 {
		return false
	}
	return json.Valid([]byte(text)) || !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return !json.Valid([]byte(line)) })
}

// spansTokens reports a secret that is itself a piece of the document's structure, such as a key file in JSON.
func (r *Redactor) spansTokens(document string) bool {
	remains := func(text string) bool {
		return slices.ContainsFunc(r.Long().Within(text), func(value string) bool { return strings.ContainsAny(value, `",`) })
	}
	return remains(document) && remains(string(r.RedactJSON([]byte(document))))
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
