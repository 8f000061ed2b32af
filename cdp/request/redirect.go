package request

import (
	"maps"
	"net/http"
	"net/url"
	"strings"

	"tabwire/internal/fault"
)

const maxRedirects = 20

// IsRedirect reports whether a status sends the client on to its Location.
func IsRedirect(status int) bool {
	return (status >= http.StatusMovedPermanently && status <= http.StatusSeeOther) ||
		status == http.StatusTemporaryRedirect || status == http.StatusPermanentRedirect
}

func (r Request) redirected(status int, location string) (Request, error) {
	from, err := url.Parse(r.URL)
	var to *url.URL
	if err == nil {
		to, err = from.Parse(location)
	}
	if err != nil || !IsWeb(to.String()) {
		return r, fault.New("network_error", "%s redirects to %s, which is no web address", Shown(r.URL), Shown(location)).
			WithHint("check the URL")
	}
	r.URL, r.Header = to.String(), r.Header.Clone()
	upgraded := from.Scheme == "http" && to.Scheme == "https"
	if !strings.EqualFold(from.Host, to.Host) || (from.Scheme != to.Scheme && !upgraded) {
		maps.DeleteFunc(r.Header, func(name string, _ []string) bool { return name != "Content-Type" && name != "Accept" })
	}
	if (status == http.StatusSeeOther && r.Method != http.MethodHead) || (status < http.StatusSeeOther && r.Method == http.MethodPost) {
		r.Method, r.Body = http.MethodGet, nil
		r.Header.Del("Content-Type")
	}
	return r, nil
}
