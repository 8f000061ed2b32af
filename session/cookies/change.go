package cookies

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Set stores a cookie and reads it back, since the browser drops some without a word. With no Domain, the cookie is
// for the origin's host alone.
func Set(ctx context.Context, open *tab.Tab, origin string, cookie Cookie) (Cookie, error) {
	params := cdp.Params{"name": cookie.Name, "value": cookie.Value, "path": cookie.Path, "httpOnly": cookie.HTTPOnly, "secure": cookie.Secure}
	host := cookie.Host()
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
	kept, err := List(ctx, open, func(each Cookie) bool {
		return each.Host() == host && each.Name == cookie.Name && each.Value == cookie.Value && each.Path == cookie.Path &&
			each.HTTPOnly == cookie.HTTPOnly && each.Secure == cookie.Secure
	})
	if err != nil {
		return cookie, err
	}
	if len(kept) == 0 {
		return cookie, fault.New("cookie_refused", "the browser refused the cookie %s for %s", quote.Text(quote.Clip(cookie.Name, 80)), quote.Line(host)).
			WithHint("a cookie has at most 4096 bytes, no semicolon and no blanks at its ends; __Host- goes with no --domain or --path")
	}
	return kept[0], nil
}

// Delete removes the cookies in all the scopes, one by one, and returns them.
func Delete(ctx context.Context, open *tab.Tab, scopes ...Scope) ([]Cookie, error) {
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

// Restore stores the saved cookies that have not expired, and reads them back, since the browser drops some without a word.
func Restore(ctx context.Context, open *tab.Tab, saved []Cookie) error {
	live := slices.DeleteFunc(slices.Clone(saved), func(c Cookie) bool { return c.expired(time.Now()) })
	setting := make([]*cdp.Pending, len(live))
	for i, cookie := range live {
		// A loopback server may set a Secure cookie over http, which the browser then will not take back as such.
		if cookie.Secure {
			cookie.SourceScheme = "Secure"
		}
		setting[i] = open.Send("Network.setCookies", cdp.Params{"cookies": []Cookie{cookie}})
	}
	for _, call := range setting {
		if _, err := call.Wait(ctx); err != nil && !cdp.Refused(err) {
			return err
		}
	}
	held, err := all(ctx, open)
	if err != nil {
		return err
	}
	kept := map[[3]string]bool{}
	for _, cookie := range held {
		kept[cookie.identity()] = true
	}
	for _, cookie := range live {
		if !kept[cookie.identity()] && !cookie.expired(time.Now()) {
			return fault.New("cookie_refused", "the browser refused the cookie %s of %s", quote.Text(cookie.Name), quote.Line(cookie.Domain)).
				WithHint("check that it lets the site keep cookies, or log in and save again")
		}
	}
	return nil
}

func (c Cookie) identity() [3]string {
	return [3]string{c.Host(), c.Name, c.Value}
}
