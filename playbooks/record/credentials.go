package record

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/internal/secret"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/vars"
)

// maskAddress adds to a URL's credentials the token in a path such as /reset/TOKEN.
func maskAddress(address string) string {
	const shortestToken = 16
	address = secret.MaskURL(address)
	end := strings.IndexAny(address+"?", "?#")
	segments := strings.Split(address[:end], "/")
	for i := 3; i < len(segments); i++ {
		announced := slices.ContainsFunc([]string{"reset", "token", "verify", "confirm", "magic", "invit", "activat", "login", "auth"},
			func(word string) bool { return strings.Contains(strings.ToLower(segments[i-1]), word) })
		if announced && len(segments[i]) >= shortestToken && strings.ContainsAny(segments[i], "0123456789") {
			segments[i] = secret.Mask
		}
	}
	return strings.Join(segments, "/") + address[end:]
}

// maskBody masks the sensitive values of JSON or of a form.
func maskBody(body string) string {
	if !gjson.Valid(body) {
		return secret.MaskForm(body)
	}
	var out strings.Builder
	sensitive := false
	for rest := body; rest != ""; {
		token := rest[:1]
		const scalarStarts = `"-0123456789`
		if strings.Contains(scalarStarts, token) {
			token = gjson.Parse(rest).Raw
		}
		rest = rest[len(token):]
		switch isKey := strings.HasPrefix(strings.TrimLeft(rest, " \t\r\n"), ":"); {
		case isKey && token[0] == '"':
			sensitive = secret.SensitiveParam(token) || draft.SensitiveName(token) != ""
		case sensitive && token[0] == '"':
			token = `"` + secret.Mask + `"`
		case sensitive && vars.IsNumber(token):
			token = secret.Mask
		}
		out.WriteString(token)
	}
	return out.String()
}
