package traffic

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tabwire/internal/secret"
)

// A shorter value, such as "true" or "en-GB", is no credential and would be found everywhere.
const shortestCredential = 6

// Each pattern has three groups: all that comes before a value, the name in that, and the value.
const (
	jsonField      = `("([^"\\]{1,100})"\s*:\s*)("(?:[^"\\]|\\.)+"|\d[\d.eE+-]*)`
	multipartField = `(; name="([^"]*)"\r\n\r\n)([^\r]+)`
	queryField     = `((?:^|[?&#])([\w.%\[\]-]+)=)([^&#?]+)`
)

// Mask hides credentials: by name in headers, URLs, forms and JSON, and then wherever else their values turn up.
func Mask(exchanges []*Exchange) {
	found := credentials{map[string]bool{}, regexp.MustCompile(jsonField), regexp.MustCompile(multipartField), regexp.MustCompile(queryField)}
	for _, e := range exchanges {
		found.maskHeader(e.RequestHeader)
		found.maskHeader(e.ResponseHeader)
		e.URL = found.maskURL(e.URL)
		e.RequestBody = found.maskBody(e.RequestBody, e.RequestHeader, secret.SensitiveParam)
		if !e.Binary {
			// In an answer, names such as code and key are mostly plain data.
			e.ResponseBody = found.maskBody(e.ResponseBody, e.ResponseHeader, secret.SensitiveHeader)
		}
	}
	hide := found.replacer()
	for _, e := range exchanges {
		e.URL, e.RequestBody = hidePastHost(hide, e.URL), hide.Replace(e.RequestBody)
		if !e.Binary {
			e.ResponseBody = hide.Replace(e.ResponseBody)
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

// hidePastHost keeps a URL readable where a cookie holds the site's own name.
func hidePastHost(hide *strings.Replacer, address string) string {
	parts := strings.SplitAfterN(address, "/", 4)
	parts[len(parts)-1] = hide.Replace(parts[len(parts)-1])
	return strings.Join(parts, "")
}

// credentials masks values by their names, and remembers them.
type credentials struct {
	values                 map[string]bool
	json, multipart, query *regexp.Regexp
}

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
		return c.maskURL(value)
	}
	return value
}

func (c credentials) maskAfter(text, separator string) string {
	_, value, found := strings.Cut(text, separator)
	if !found {
		value = text
	}
	c.add(value)
	return strings.TrimSuffix(text, value) + secret.Mask
}

// add remembers a value, unless it is a mere word or number, as the cookies for settings hold.
func (c credentials) add(value string) {
	isWord := !strings.ContainsFunc(value, func(r rune) bool { return r < 'a' || r > 'z' })
	isNumber := strings.Trim(value, "0123456789.") == ""
	if len(value) >= shortestCredential && (len(value) >= 2*shortestCredential || (!isWord && !isNumber)) {
		decoded, err := url.QueryUnescape(value)
		if c.values[value], c.values[url.QueryEscape(value)] = true, true; err == nil {
			c.values[decoded] = true
		}
	}
}

func (c credentials) maskURL(address string) string {
	return secret.MaskURL(c.maskFields(address, c.query, secret.Mask, secret.SensitiveHeader))
}

func (c credentials) replacer() *strings.Replacer {
	var pairs []string
	for _, value := range slices.SortedFunc(maps.Keys(c.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, value, secret.Mask)
	}
	return strings.NewReplacer(pairs...)
}

func (c credentials) maskBody(body string, header http.Header, sensitive func(name string) bool) string {
	switch kind := header.Get("Content-Type"); {
	case strings.HasPrefix(kind, "application/x-www-form-urlencoded") && !strings.HasPrefix(body, "{"):
		return secret.MaskForm(c.maskFields(body, c.query, secret.Mask, sensitive))
	case strings.HasPrefix(kind, "multipart/"):
		return c.maskFields(body, c.multipart, secret.Mask, sensitive)
	}
	return c.maskFields(body, c.json, `"`+secret.Mask+`"`, sensitive)
}

func (c credentials) maskFields(text string, field *regexp.Regexp, mask string, sensitive func(name string) bool) string {
	return field.ReplaceAllStringFunc(text, func(match string) string {
		parts := field.FindStringSubmatch(match)
		if !sensitive(parts[2]) {
			return match
		}
		if secret.SensitiveHeader(parts[2]) {
			c.add(strings.Trim(parts[3], `"`))
		}
		return parts[1] + mask
	})
}
