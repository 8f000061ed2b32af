package state

import (
	"context"
	"slices"
	"time"

	"tabwire/cdp/tab"
	"tabwire/session/cookies"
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
	login.Cookies, err = cookies.At(ctx, open, origins...)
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
