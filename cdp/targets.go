package cdp

import (
	"context"
	"html"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

// Target is a tab, or a frame that has a process of its own.
type Target struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	URL      string `json:"url"`
	Type     string `json:"-"`
	ParentID string `json:"-"`
	OpenerID string `json:"-"`
	// ContextID is known only from the protocol's TargetInfo.
	ContextID string `json:"-"`
}

// IsTab tells tabs from frames, workers and the browser's own surfaces.
func (t Target) IsTab() bool { return t.Type == "page" && !t.IsPrintDialog() }

// IsPrintDialog tells the one surface of the browser's own that it lists as a page.
func (t Target) IsPrintDialog() bool { return t.URL == "chrome://print/" }

// TargetFrom reads the protocol's TargetInfo.
func TargetFrom(info gjson.Result) Target {
	return Target{
		ID: info.Get("targetId").Str, Title: info.Get("title").Str, URL: info.Get("url").Str,
		Type: info.Get("type").Str, ParentID: info.Get("parentFrameId").Str, OpenerID: info.Get("openerId").Str,
		ContextID: info.Get("browserContextId").Str,
	}
}

// Tabs lists the open tabs. It asks nothing of their pages, so a stuck one cannot delay it.
func (b *Browser) Tabs(ctx context.Context) ([]Target, error) {
	all, err := b.Targets(ctx)
	tabs := []Target{}
	for _, target := range all {
		if target.IsTab() {
			tabs = append(tabs, target)
		}
	}
	return tabs, err
}

// Targets lists everything that can be attached to.
func (b *Browser) Targets(ctx context.Context) ([]Target, error) {
	if b.socketOnly.Load() {
		return b.targetsOverSocket(ctx)
	}
	listing, err := b.get(ctx, "/json/list")
	if err == nil && !listing.IsArray() {
		err = &statusError{status: http.StatusOK}
	}
	if b.fallsBack(err) {
		return b.targetsOverSocket(ctx)
	}
	if err != nil {
		return nil, b.explain(err)
	}
	var targets []Target
	for _, entry := range listing.Array() {
		targets = append(targets, Target{
			ID: entry.Get("id").Str, Title: html.UnescapeString(entry.Get("title").Str), URL: entry.Get("url").Str,
			Type: entry.Get("type").Str, ParentID: entry.Get("parentId").Str,
		})
	}
	return targets, nil
}

func (b *Browser) targetsOverSocket(ctx context.Context) (targets []Target, err error) {
	listing, err := b.Call(ctx, "Target.getTargets", nil)
	for _, info := range listing.Get("targetInfos").Array() {
		// A page that is loaded ahead of need is no tab yet, and /json/list has none.
		if info.Get("subtype").Str == "" {
			targets = append(targets, TargetFrom(info))
		}
	}
	b.sortLatestFirst(targets)
	return targets, err
}

// NewTab opens a blank tab without taking focus, in the given browser context or else the default one.
func (b *Browser) NewTab(ctx context.Context, contextID string) (targetID string, err error) {
	headless, err := b.Headless(ctx)
	if err != nil {
		return "", err
	}
	// A tab in a window of its own is never throttled. On a screen, that window would be in a person's way.
	params := Params{"url": "about:blank", "background": true}
	if headless {
		params["newWindow"] = true
	}
	if contextID != "" {
		params["browserContextId"] = contextID
	}
	created, err := b.Call(ctx, "Target.createTarget", params)
	if Refused(err, "no browser is open") {
		params["newWindow"] = true
		created, err = b.Call(ctx, "Target.createTarget", params)
	}
	return created.Get("targetId").Str, orOpensNoTabs(err)
}

// orOpensNoTabs explains the refusals of an Electron app or a web view, whose pages are all the app's own.
func orOpensNoTabs(err error) error {
	if !Refused(err, "Not supported", "not supported", "Failed to create browser context", "wasn't found") {
		return err
	}
	return fault.New("unsupported_browser", "this browser opens no tabs for others, as with an Electron app: %w", err).
		WithHint("tabwire list    # then work in one of its windows with -m TEXT, or keep one with: tabwire -m TEXT bind")
}

// NewHiddenTab opens a tab that nobody sees, and that ends with the connection. An older browser opens an ordinary one.
func (b *Browser) NewHiddenTab(ctx context.Context, contextID string) (targetID string, err error) {
	params := Params{"url": "about:blank", "background": true, "hidden": true}
	if contextID != "" {
		params["browserContextId"] = contextID
	}
	created, err := b.Call(ctx, "Target.createTarget", params)
	if Refused(err) {
		return b.NewTab(ctx, contextID)
	}
	return created.Get("targetId").Str, err
}

// CloseTab closes a tab, even a stuck one, without asking its page. It returns once the tab has gone.
func (b *Browser) CloseTab(ctx context.Context, targetID string) error {
	root, err := b.Session(ctx)
	if err != nil {
		return err
	}
	gone := make(chan struct{}, 1)
	defer root.Listen(func(event Event) {
		if event.Method == "Target.detachedFromTarget" && event.Params.Get("targetId").Str == targetID {
			select {
			case gone <- struct{}{}:
			default:
			}
		}
	})()
	if _, err := b.attachThroughBrowser(ctx, targetID); err != nil {
		return err
	}
	if err := root.Do(ctx, "Target.closeTarget", Params{"targetId": targetID}); err != nil {
		return err
	}
	select {
	case <-gone:
		return nil
	case <-ctx.Done():
		return Silent(ctx)
	}
}

// TabsInContext lists the tabs that share one set of cookies and storage.
func (b *Browser) TabsInContext(ctx context.Context, contextID string) ([]Target, error) {
	all, err := b.targetsOverSocket(ctx)
	return slices.DeleteFunc(all, func(each Target) bool { return !each.IsTab() || each.ContextID != contextID }), err
}

// NewContext makes a set of cookies and storage apart from all others. A temporary one ends with this connection, even
// if the process is killed.
func (b *Browser) NewContext(ctx context.Context, temporary bool) (contextID string, err error) {
	created, err := b.Call(ctx, "Target.createBrowserContext", Params{"disposeOnDetach": temporary})
	return created.Get("browserContextId").Str, orOpensNoTabs(err)
}
