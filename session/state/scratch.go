package state

import (
	"context"
	"slices"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

const closeWithin = 5 * time.Second

// withScratch runs use on a tab of its own, so that the session's tab keeps its page.
func withScratch(ctx context.Context, browser *cdp.Browser, id string, use func(*tab.Tab) error) error {
	defer func() {
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeWithin)
		defer cancel()
		_ = browser.CloseTab(closing, id) // What use did stands either way.
	}()
	scratch, err := tab.Attach(ctx, browser, id)
	if err != nil {
		return err
	}
	defer scratch.Close()
	return use(scratch)
}

// openHidden makes a tab that shares another's cookies and storage. Nobody sees it, and it ends with the connection.
func openHidden(ctx context.Context, beside *tab.Tab) (id string, err error) {
	params, err := beside.InContext(ctx, cdp.Params{})
	if err != nil {
		return "", err
	}
	contextID, _ := params["browserContextId"].(string)
	return beside.Browser.NewHiddenTab(ctx, contextID)
}

// openCopy has the page open a blank tab, which is the only way to a copy of the sessionStorage that its tab holds
// for other origins. It returns "" if the page may not.
func openCopy(ctx context.Context, original *tab.Tab) (id string, err error) {
	before, err := openedBy(ctx, original)
	if err != nil {
		return "", err
	}
	var opened bool
	if err := run(ctx, original, "open-copy", nil, &opened); err != nil || !opened {
		return "", err
	}
	for {
		after, err := openedBy(ctx, original)
		if at := slices.IndexFunc(after, func(id string) bool { return !slices.Contains(before, id) }); at >= 0 {
			return after[at], nil
		} else if err != nil {
			return "", err
		}
	}
}

func openedBy(ctx context.Context, opener *tab.Tab) (ids []string, err error) {
	listing, err := opener.Browser.Call(ctx, "Target.getTargets", nil)
	for _, info := range listing.Get("targetInfos").Array() {
		if target := cdp.TargetFrom(info); target.OpenerID == opener.ID {
			ids = append(ids, target.ID)
		}
	}
	return ids, err
}

// onEachOrigin takes a tab to an empty page of each origin, where visit can reach its storage. No server is asked and
// no script of the site runs, so nothing can redirect the tab or see half a login.
func onEachOrigin(ctx context.Context, open *tab.Tab, origins []Origin, visit func(*Origin) error) error {
	if len(origins) == 0 {
		return nil
	}
	defer open.Interceptor().Remove(intercept.EmptyPageRule)
	for i := range origins {
		err := open.Intercept(ctx, intercept.EmptyPage(origins[i].Origin))
		if err == nil {
			err = open.Navigate(ctx, origins[i].Origin)
		}
		if err != nil {
			return err
		}
		// The browser upgrades some http origins and bars some ports. Those cannot hold anything.
		arrived, err := currentOrigin(ctx, open)
		switch site := origins[i].Origin; {
		case err != nil:
		case arrived == site:
			err = visit(&origins[i])
		case !origins[i].empty():
			err = fault.New("storage_failed", "the browser will not open %s", site).WithHint("tabwire goto %s", site)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func currentOrigin(ctx context.Context, open *tab.Tab) (string, error) {
	tree, err := open.Call(ctx, "Page.getFrameTree", nil)
	return tree.Get("frameTree.frame.securityOrigin").Str, err
}
