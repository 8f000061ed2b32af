// Package cookies reads and changes the cookies of one site at a time.
package cookies

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session/state"
)

// Scope says which cookies are meant.
type Scope func(state.Cookie) bool

// OfPage is the cookies that a page's host can be sent, on whatever path.
func OfPage(origin string) Scope {
	return func(cookie state.Cookie) bool { return cookie.BelongsTo([]string{origin}) }
}

// OfDomain is the cookies of a domain and those under it. A name of one label, such as com, has none under it.
func OfDomain(domain string) Scope {
	domain = strings.ToLower(strings.Trim(domain, "."))
	return func(cookie state.Cookie) bool {
		host := Host(cookie)
		return host == domain || (strings.Contains(domain, ".") && strings.HasSuffix(host, "."+domain))
	}
}

// Host is a cookie's domain without the dot that extends it to subdomains.
func Host(cookie state.Cookie) string { return strings.TrimPrefix(cookie.Domain, ".") }

// List returns the cookies in all the scopes, from the tab's own set of cookies, in a stable order.
func List(ctx context.Context, open *tab.Tab, scopes ...Scope) ([]state.Cookie, error) {
	all, err := state.AllCookies(ctx, open)
	found := []state.Cookie{}
	for _, cookie := range all {
		if !slices.ContainsFunc(scopes, func(within Scope) bool { return !within(cookie) }) {
			found = append(found, cookie)
		}
	}
	slices.SortFunc(found, func(a, b state.Cookie) int {
		return cmp.Or(cmp.Compare(Host(a), Host(b)), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Path, b.Path))
	})
	return found, err
}

// Set stores a cookie and reads it back, since the browser drops some without a word. With no Domain, the cookie is
// for the origin's host alone.
func Set(ctx context.Context, open *tab.Tab, origin string, cookie state.Cookie) (state.Cookie, error) {
	params := cdp.Params{"name": cookie.Name, "value": cookie.Value, "path": cookie.Path, "httpOnly": cookie.HTTPOnly, "secure": cookie.Secure}
	host := Host(cookie)
	if cookie.Domain != "" {
		params["domain"] = cookie.Domain
	} else if parsed, err := url.Parse(origin); err == nil {
		// The host is given as a domain without a dot: a URL of https would make the cookie secure unasked.
		host = strings.TrimSuffix(parsed.Host, ":"+parsed.Port())
		params["domain"] = host
	}
	if cookie.SameSite != "" {
		params["sameSite"] = cookie.SameSite
	}
	if cookie.Expires > 0 {
		params["expires"] = cookie.Expires
	}
	if err := open.Do(ctx, "Network.setCookie", params); err != nil && !cdp.Refused(err) {
		return cookie, err
	}
	kept, err := List(ctx, open, func(each state.Cookie) bool {
		return Host(each) == host && each.Name == cookie.Name && each.Value == cookie.Value && each.Path == cookie.Path &&
			each.HTTPOnly == cookie.HTTPOnly && each.Secure == cookie.Secure
	})
	if err != nil {
		return cookie, err
	}
	if len(kept) == 0 {
		return cookie, fault.Failed("cookie_refused", "the browser refused the cookie %s for %s", quote.Text(quote.Clip(cookie.Name, 80)), quote.Line(host)).
			WithHint("a cookie has at most 4096 bytes, no semicolon and no blanks at its ends; __Host- goes with no --domain or --path")
	}
	return kept[0], nil
}

// Delete removes the cookies in all the scopes, one by one, and returns them.
func Delete(ctx context.Context, open *tab.Tab, scopes ...Scope) ([]state.Cookie, error) {
	doomed, err := List(ctx, open, scopes...)
	if err != nil {
		return nil, err
	}
	deleting := make([]*cdp.Pending, len(doomed))
	for i, cookie := range doomed {
		params := cdp.Params{"name": cookie.Name, "domain": cookie.Domain, "path": cookie.Path}
		if cookie.PartitionKey != nil {
			params["partitionKey"] = cookie.PartitionKey
		}
		deleting[i] = open.Send("Network.deleteCookies", params)
	}
	return doomed, cdp.WaitAll(ctx, deleting...)
}
