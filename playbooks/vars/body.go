package vars

import (
	"net/url"
	"strings"

	"tabwire/internal/bodytype"
)

// BodyOf returns the syntax of a body that is sent with these "Name: value" headers.
func BodyOf(headers []string) Syntax {
	for _, header := range headers {
		name, value, _ := strings.Cut(strings.ToLower(header), ":")
		if strings.TrimSpace(name) != "content-type" {
			continue
		}
		if strings.HasPrefix(strings.TrimSpace(value), bodytype.Form) {
			return FormBody
		}
		return OtherBody
	}
	return Body
}

// expandBody tells a request body's language from its header and its literal text, so that no value has a say in it.
func expandBody(template Template, values []any, syntax Syntax) string {
	shape := strings.TrimSpace(template.join(func(int) string { return "0" }))
	switch look := bodytype.Of([]byte(shape)); {
	case look == bodytype.JSON && !IsNumber(shape):
		return expandJSON(template, values)
	case syntax == FormBody || (syntax == Body && look == bodytype.Form):
		return template.join(func(i int) string { return url.QueryEscape(Text(values[i])) })
	}
	return template.join(func(i int) string { return Text(values[i]) })
}

// EncodeForm writes a mapping as a form. A list repeats its field.
func EncodeForm(fields map[string]any) string {
	form := url.Values{}
	for name, value := range fields {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			form.Add(name, Text(item))
		}
	}
	return form.Encode()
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
