package traffic

import (
	"cmp"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tabwire/internal/secret"
)

// A shorter value, such as "true" or "en-GB", is no credential and would be found everywhere.
const shortestCredential = 8

var (
	jsonField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`("([^"\\]{1,100})"\s*:\s*)(?:"(?:[^"\\]|\\.)+"|\d[\d.eE+-]*)`)
	})
	multipartField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(; name="([^"]*)"\r\n\r\n)[^\r]*`) })
)

// Mask hides credentials: by name in headers, URLs, forms and JSON, and then wherever else a header's turns up.
func Mask(exchanges []*Exchange) {
	found := credentials{}
	for _, e := range exchanges {
		found.maskHeader(e.RequestHeader)
		found.maskHeader(e.ResponseHeader)
	}
	hide := found.replacer()
	for _, e := range exchanges {
		e.URL = hide.Replace(secret.MaskURL(e.URL))
		e.RequestBody = hide.Replace(maskBody(e.RequestBody, e.RequestHeader, secret.SensitiveParam))
		if !e.Binary {
			// In an answer, names such as code and key are mostly plain data.
			e.ResponseBody = hide.Replace(maskBody(e.ResponseBody, e.ResponseHeader, secret.SensitiveHeader))
		}
		for _, header := range []http.Header{e.RequestHeader, e.ResponseHeader} {
			for _, values := range header {
				for i := range values {
					values[i] = hide.Replace(values[i])
				}
			}
		}
	}
}

// credentials are the values that were taken out of headers.
type credentials map[string]bool

func (c credentials) maskHeader(header http.Header) {
	for name, values := range header {
		for i, value := range values {
			values[i] = c.maskValue(name, value)
		}
	}
}

// maskValue keeps what helps to repeat a request: the names of cookies, and the scheme of an authorization.
func (c credentials) maskValue(name, value string) string {
	switch {
	case name == "Cookie":
		cookies := strings.Split(value, "; ")
		for i, cookie := range cookies {
			cookies[i] = c.maskAfter(cookie, "=")
		}
		return strings.Join(cookies, "; ")
	case name == "Set-Cookie":
		cookie, _, _ := strings.Cut(value, ";")
		return c.maskAfter(cookie, "=") + value[len(cookie):]
	case strings.HasSuffix(name, "Authorization"):
		return c.maskAfter(value, " ")
	case secret.SensitiveHeader(name):
		return c.maskAfter(value, "")
	case slices.Contains([]string{"Location", "Content-Location", "Referer", "Refresh", ":path"}, name):
		return secret.MaskURL(value)
	}
	return value
}

func (c credentials) maskAfter(text, separator string) string {
	_, value, found := strings.Cut(text, separator)
	if !found {
		value = text
	}
	if len(value) >= shortestCredential {
		c[value] = true
	}
	return strings.TrimSuffix(text, value) + secret.Mask
}

func (c credentials) replacer() *strings.Replacer {
	var pairs []string
	for _, value := range slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, value, secret.Mask)
	}
	return strings.NewReplacer(pairs...)
}

func maskBody(body string, header http.Header, sensitive func(name string) bool) string {
	field, mask := jsonField, `"`+secret.Mask+`"`
	switch kind := header.Get("Content-Type"); {
	case body == "":
		return body
	case strings.HasPrefix(kind, "application/x-www-form-urlencoded") && body[0] != '{':
		return secret.MaskForm(body)
	case strings.HasPrefix(kind, "multipart/"):
		field, mask = multipartField, secret.Mask
	}
	return field().ReplaceAllStringFunc(body, func(match string) string {
		if parts := field().FindStringSubmatch(match); sensitive(parts[2]) {
			return parts[1] + mask
		}
		return match
	})
}
