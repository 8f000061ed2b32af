package state

import (
	"context"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/session/cookies"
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
	return cookies.Restore(ctx, open, l.Cookies)
}

// IsRivalledBy reports whether a cookie could be another login's, and would outlast Restore.
func (l *Login) IsRivalledBy(held cookies.Cookie) bool {
	return held.HTTPOnly && !slices.ContainsFunc(l.Cookies, func(own cookies.Cookie) bool { return own.Name == held.Name })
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
