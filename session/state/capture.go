package state

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"tabwire/cdp/tab"
)

// Capture reads what the tab's browser holds for these origins, and for no others. It lists what the browser would
// not let out. With undisturbed, it opens no tab that a person could see, and so reaches the sessionStorage of the
// tab's present origin only.
func Capture(ctx context.Context, open *tab.Tab, origins []string, undisturbed bool) (login *Login, leftOut []string, err error) {
	login = &Login{SavedAt: time.Now().UTC()}
	for _, name := range origins {
		login.Origins = append(login.Origins, Origin{Origin: name})
	}
	here, err := currentOrigin(ctx, open)
	if err != nil {
		return nil, nil, err
	}
	dump := func(from *tab.Tab, into *Origin) error {
		var all struct {
			Databases []Database
			LeftOut   []string
		}
		if err := run(ctx, from, "dump-storage", nil, into); err != nil {
			return err
		}
		err := run(ctx, from, "dump-databases", nil, &all)
		into.IndexedDB, leftOut = all.Databases, append(leftOut, all.LeftOut...)
		return err
	}
	elsewhere := login.Origins
	if at := slices.Index(origins, here); at >= 0 {
		login.Origins[0], login.Origins[at] = login.Origins[at], login.Origins[0]
		elsewhere, err = login.Origins[1:], dump(open, &login.Origins[0])
	}
	if err == nil && len(elsewhere) > 0 {
		err = captureElsewhere(ctx, open, elsewhere, undisturbed, dump)
	}
	if err != nil {
		return nil, nil, err
	}
	login.Cookies, err = CookiesAt(ctx, open, origins...)
	return login, leftOut, err
}

func captureElsewhere(ctx context.Context, open *tab.Tab, origins []Origin, undisturbed bool, dump func(*tab.Tab, *Origin) error) (err error) {
	var id string
	if !undisturbed {
		id, err = openCopy(ctx, open)
	}
	if id == "" && err == nil {
		id, err = openHidden(ctx, open)
	}
	if err != nil {
		return err
	}
	return withScratch(ctx, open.Browser, id, func(scratch *tab.Tab) error {
		return onEachOrigin(ctx, scratch, origins, func(each *Origin) error { return dump(scratch, each) })
	})
}

// AllCookies lists the cookies of every site, in the tab's own browser context.
func AllCookies(ctx context.Context, open *tab.Tab) (cookies []Cookie, err error) {
	listing, err := open.Call(ctx, "Network.getAllCookies", nil)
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

// CookiesAt lists the cookies of the sites at some addresses.
func CookiesAt(ctx context.Context, open *tab.Tab, addresses ...string) ([]Cookie, error) {
	cookies, err := AllCookies(ctx, open)
	return slices.DeleteFunc(cookies, func(c Cookie) bool { return !c.BelongsTo(addresses) }), err
}
