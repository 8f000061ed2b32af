package traffic

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"tabwire/internal/credential"
)

// A shorter value, such as "true" or "en-GB", is no credential and would be found everywhere.
const shortestCredential = 6

// Mask hides the credentials in headers, URLs and bodies, and then their values wherever else they turn up.
func Mask(exchanges []*Exchange) {
	found := credentials{}
	for _, e := range exchanges {
		for _, header := range []http.Header{e.RequestHeader, e.ResponseHeader} {
			for name, values := range header {
				for i, value := range values {
					values[i] = found.mask(value, credential.InHeader(name, value))
				}
			}
		}
		e.URL = found.mask(e.URL, credential.InURL(e.URL))
		e.RequestBody = found.mask(e.RequestBody, credential.InBody(e.RequestBody, credential.InParameter))
		if !e.Binary {
			e.ResponseBody = found.mask(e.ResponseBody, credential.InBody(e.ResponseBody, credential.InData))
		}
		for i, message := range e.Messages {
			e.Messages[i].Data = found.mask(message.Data, credential.Merge(credential.InBody(message.Data, message.place()), credential.InMessage(message.Data)))
		}
	}
	hide := found.replacer()
	for _, e := range exchanges {
		e.URL, e.RequestBody = hidePastHost(hide, e.URL), found.hideInBody(hide, e.RequestBody)
		if !e.Binary {
			e.ResponseBody = found.hideInBody(hide, e.ResponseBody)
		}
		for i, message := range e.Messages {
			e.Messages[i].Data = found.hideInBody(hide, message.Data)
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

// hideInBody keeps JSON valid where a value comes back as a number.
func (c credentials) hideInBody(hide *strings.Replacer, body string) string {
	if hide.Replace(body) == body {
		return body
	}
	var matches []credential.Match
	for value := range c {
		for rest, found := body, true; found; {
			if _, rest, found = strings.Cut(rest, value); found {
				end := len(body) - len(rest)
				matches = append(matches, credential.Match{Start: end - len(value), End: end})
			}
		}
	}
	return credential.MaskBody(body, credential.Merge(matches))
}

// credentials is the values that have been masked.
type credentials map[string]bool

func (c credentials) mask(text string, matches []credential.Match) string {
	for _, match := range matches {
		if match.Certain() {
			c.add(text[match.Start:match.End])
		}
	}
	return credential.MaskBody(text, matches)
}

// add remembers a value, unless it is a mere word or number, as the cookies for settings hold.
func (c credentials) add(value string) {
	isWord := !strings.ContainsFunc(value, func(r rune) bool { return r < 'a' || r > 'z' })
	isNumber := strings.Trim(value, "0123456789.") == ""
	if len(value) >= shortestCredential && (len(value) >= 2*shortestCredential || (!isWord && !isNumber)) {
		decoded, err := url.QueryUnescape(value)
		if c[value], c[url.QueryEscape(value)] = true, true; err == nil {
			c[decoded] = true
		}
	}
}

func (c credentials) replacer() *strings.Replacer {
	var pairs []string
	for _, value := range slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, value, credential.Mask)
	}
	return strings.NewReplacer(pairs...)
}
