// Package bodytype tells a request body's type by its look, for whatever fills it in and whatever sends it.
package bodytype

import (
	"encoding/json"
	"net/http"
	"strings"
)

// The types whose values need escaping.
const (
	JSON = "application/json"
	Form = "application/x-www-form-urlencoded"
)

// Of tells JSON, a form and other bodies apart.
func Of(body []byte) string {
	sniffed := http.DetectContentType(body)
	switch name, _, isPair := strings.Cut(string(body), "="); {
	case json.Valid(body):
		return JSON
	case strings.HasPrefix(sniffed, "text/plain") && isPair && name != "" && !strings.ContainsAny(name, " \n<{"):
		return Form
	}
	return sniffed
}
