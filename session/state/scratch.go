package state

import (
	"context"
	"slices"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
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
	params, err := beside.InContext(ctx, cdp.Params{"url": "about:blank", "background": true, "hidden": true})
	if err != nil {
		return "", err
	}
	created, err := beside.Browser.Call(ctx, "Target.createTarget", params)
	if cdp.Refused(err) {
		contextID, _ := params["browserContextId"].(string)
		return beside.Browser.NewTab(ctx, contextID)
	}
	return created.Get("targetId").Str, err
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
