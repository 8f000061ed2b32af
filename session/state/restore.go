package state

import (
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Restore puts the login's cookies, localStorage and databases into the tab's browser, over those of the same names.
// The tab keeps its page.
func (l *Login) Restore(ctx context.Context, open *tab.Tab) error {
	stored := slices.DeleteFunc(slices.Clone(l.Origins), func(o Origin) bool { return len(o.LocalStorage)+len(o.IndexedDB) == 0 })
	if len(stored) > 0 {
		id, err := openHidden(ctx, open)
		if err != nil {
			return err
		}
		err = withScratch(ctx, open.Browser, id, func(scratch *tab.Tab) error {
			return onEachOrigin(ctx, scratch, stored, func(each *Origin) error {
				if err := run(ctx, scratch, "restore-databases", each.IndexedDB, nil); err != nil {
					return err
				}
				return run(ctx, scratch, "restore-storage", Origin{LocalStorage: each.LocalStorage}, nil)
			})
		})
		if err != nil {
			return err
		}
	}
	return l.restoreCookies(ctx, open)
}

// HasSessionStorage reports whether the login needs RestoreSession too.
func (l *Login) HasSessionStorage() bool { return len(l.sessionOrigins()) > 0 }

// RestoreSession puts the login's sessionStorage into the tab. Only the tab itself can write that, so this leaves it
// on an empty page.
func (l *Login) RestoreSession(ctx context.Context, open *tab.Tab) error {
	return onEachOrigin(ctx, open, l.sessionOrigins(), func(each *Origin) error {
		return run(ctx, open, "restore-storage", Origin{SessionStorage: each.SessionStorage}, nil)
	})
}

func (l *Login) sessionOrigins() []Origin {
	return slices.DeleteFunc(slices.Clone(l.Origins), func(o Origin) bool { return len(o.SessionStorage) == 0 })
}

// restoreCookies reads them back, since the browser drops some without a word.
func (l *Login) restoreCookies(ctx context.Context, open *tab.Tab) error {
	live := slices.DeleteFunc(slices.Clone(l.Cookies), func(c Cookie) bool { return c.expired(time.Now()) })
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
	held, err := AllCookies(ctx, open)
	if err != nil {
		return err
	}
	kept := map[[3]string]bool{}
	for _, cookie := range held {
		kept[cookie.identity()] = true
	}
	for _, cookie := range live {
		if !kept[cookie.identity()] && !cookie.expired(time.Now()) {
			return fault.Failed("cookie_refused", "the browser refused the cookie %s of %s", quote.Text(cookie.Name), quote.Line(cookie.Domain)).
				WithHint("check that it lets the site keep cookies, or log in and save again")
		}
	}
	return nil
}

func (c Cookie) identity() [3]string {
	return [3]string{strings.TrimPrefix(c.Domain, "."), c.Name, c.Value}
}
