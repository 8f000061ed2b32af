package cookies

import (
	"strings"
)

// Scope says which cookies are meant.
type Scope func(Cookie) bool

// OfPage is the cookies that a page's host can be sent, on whatever path.
func OfPage(origin string) Scope {
	return func(cookie Cookie) bool { return cookie.BelongsTo([]string{origin}) }
}

// OfDomain is the cookies of a domain and those under it. A name of one label, such as com, has none under it.
func OfDomain(domain string) Scope {
	domain = strings.ToLower(strings.Trim(domain, "."))
	return func(cookie Cookie) bool {
		host := cookie.Host()
		return host == domain || (strings.Contains(domain, ".") && strings.HasSuffix(host, "."+domain))
	}
}
