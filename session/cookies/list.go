package cookies

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

// List returns the cookies in all the scopes, from the tab's own set of cookies, in a stable order.
func List(ctx context.Context, open *tab.Tab, scopes ...Scope) ([]Cookie, error) {
	held, err := all(ctx, open)
	found := []Cookie{}
	for _, cookie := range held {
		if !slices.ContainsFunc(scopes, func(within Scope) bool { return !within(cookie) }) {
			found = append(found, cookie)
		}
	}
	slices.SortFunc(found, func(a, b Cookie) int {
		return cmp.Or(cmp.Compare(a.Host(), b.Host()), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Path, b.Path))
	})
	return found, err
}

// all lists the cookies of every site, in the tab's own browser context.
func all(ctx context.Context, open *tab.Tab) (cookies []Cookie, err error) {
	listing, err := ask(ctx, open)
	if err != nil {
		return nil, err
	}
	for _, each := range listing.Get("cookies").Array() {
		// An opaque partition ends with its frame, and cannot be named again.
		if each.Get("partitionKeyOpaque").Bool() {
			continue
		}
		var cookie Cookie
		if err := json.Unmarshal([]byte(each.Raw), &cookie); err != nil {
			return nil, err
		}
		cookies = append(cookies, cookie)
	}
	return cookies, nil
}

// ask names the context, since Storage.getCookies otherwise gives the main profile's cookies, even on a tab's own socket.
func ask(ctx context.Context, open *tab.Tab) (gjson.Result, error) {
	own, err := open.ContextID(ctx)
	if err != nil {
		return gjson.Result{}, err
	}
	if own != "" {
		if listing, err := open.Browser.Call(ctx, "Storage.getCookies", cdp.Params{"browserContextId": own}); !cdp.Refused(err) {
			return listing, err
		}
	}
	// Only the deprecated call reaches a context that the browser will not look up: an incognito window's, or Electron's.
	return open.Call(ctx, "Network.getAllCookies", nil)
}

// At lists the cookies of the sites at some addresses.
func At(ctx context.Context, open *tab.Tab, addresses ...string) ([]Cookie, error) {
	cookies, err := all(ctx, open)
	return slices.DeleteFunc(cookies, func(c Cookie) bool { return !c.BelongsTo(addresses) }), err
}
