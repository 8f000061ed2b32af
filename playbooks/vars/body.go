package vars

import (
	"encoding/json"
	"net/url"
	"strings"
)

// expandBody tells a request body's language from its literal text alone, so that no value has a say in it.
func expandBody(template Template, values []any) string {
	shape := strings.TrimSpace(template.join(func(int) string { return "0" }))
	name, _, assigns := strings.Cut(shape, "=")
	switch {
	case json.Valid([]byte(shape)) && !IsNumber(shape):
		return expandJSON(template, values)
	case assigns && name != "" && !strings.ContainsAny(shape, " \n<{"):
		return template.join(func(i int) string { return url.QueryEscape(Text(values[i])) })
	}
	return template.join(func(i int) string { return Text(values[i]) })
}

func expandJSON(template Template, values []any) string {
	quotes := quoting{marks: `"`, escapes: true}
	return template.join(func(i int) string {
		quotes.read(template.Literals[i])
		text := Text(values[i])
		switch {
		case quotes.open != 0:
			quoted := JSON(text)
			return quoted[1 : len(quoted)-1]
		case IsNumber(text) || text == "true" || text == "false":
			return text
		}
		return JSON(values[i])
	})
}
