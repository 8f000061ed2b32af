package request

import (
	"context"
	"net/url"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
)

// Helper is a page that no person sees, with the cookies of a tab. The browser closes it when the connection ends,
// so not even a killed command leaves it behind.
type Helper struct {
	origin
	browser *cdp.Session
}

// NewHelper opens a blank helper beside a tab.
func NewHelper(ctx context.Context, beside *tab.Tab) (*Helper, error) {
	browser, err := beside.Browser.Session(ctx)
	if err != nil {
		return nil, err
	}
	params, err := beside.InContext(ctx, cdp.Params{"url": "about:blank", "background": true, "hidden": true})
	if err != nil {
		return nil, err
	}
	created, err := browser.Call(ctx, "Target.createTarget", params)
	if err != nil {
		return nil, err
	}
	helper := &Helper{browser: browser, origin: origin{frameID: created.Get("targetId").Str}}
	attached, err := browser.Call(ctx, "Target.attachToTarget", cdp.Params{"targetId": helper.frameID, "flatten": true})
	if err != nil {
		helper.Close()
		return nil, err
	}
	helper.session = browser.Child(attached.Get("sessionId").Str)
	helper.interceptor = intercept.New(helper.session)
	return helper, nil
}

// NewObject runs a function in the helper, and holds the object that it returns.
func (h *Helper) NewObject(ctx context.Context, function string) (cdp.Object, error) {
	return h.session.NewObject(ctx, h.frameID, function)
}

// Close closes the page.
func (h *Helper) Close() { h.browser.Send("Target.closeTarget", cdp.Params{"targetId": h.frameID}) }

// visit gives the helper an empty document at the origin of an address. No server hears of it.
func (h *Helper) visit(ctx context.Context, address string) error {
	parsed, err := url.Parse(address)
	if err != nil {
		return cannotSend(address)
	}
	home := parsed.Scheme + "://" + parsed.Host + "/"
	h.session.Send("Network.enable", nil)
	h.session.Send("Network.setBypassServiceWorker", cdp.Params{"bypass": true})
	err = h.interceptor.Set(ctx, intercept.EmptyPage(home))
	if err == nil {
		err = h.session.Do(ctx, "Page.navigate", cdp.Params{"url": home})
	}
	if cdp.Refused(err) {
		return cannotSend(address)
	}
	return err
}
