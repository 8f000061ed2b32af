package emulate

import (
	"context"
	_ "embed"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

//go:embed js/page/size.js
var sizeScript string

// Window is how a tab was sized so that its layout holds between commands.
type Window struct {
	TabID   string `json:"tab"`
	Natural Size   `json:"natural"`
	Size    Size   `json:"size"`
}

// Fit sizes a tab that tabwire opened, or with a zero size puts it back, and returns what to remember of that.
//
// An override ends with its connection, and the page would be laid out afresh around every command. In a headless
// browser the tab has a window of its own, which is resized. On a screen it is hidden, and keeps its last size anyway.
func (w Window) Fit(ctx context.Context, open *tab.Tab, size Size) (Window, error) {
	if w.TabID != open.ID {
		if w = (Window{}); size == (Size{}) {
			return w, nil
		}
		call := "(" + strings.TrimSuffix(strings.TrimSpace(sizeScript), ";") + ")()"
		measured, err := open.Call(ctx, "Runtime.evaluate", cdp.Params{"expression": call, "returnByValue": true})
		if err != nil {
			return w, err
		}
		natural := measured.Get("result.value")
		w = Window{TabID: open.ID, Natural: Size{int(natural.Get("width").Int()), int(natural.Get("height").Int())}}
	}
	restoring := size == (Size{})
	if w.Size = size; restoring {
		size, w = w.Natural, Window{}
	}
	headless, err := open.Browser.Headless(ctx)
	switch {
	case err != nil:
	case headless:
		err = resizeWindow(ctx, open, size)
	case restoring:
		natural := metrics(size, 0, false)
		err = open.Do(ctx, natural.method, natural.params)
	}
	// A browser that cannot do this still emulates the size while a command runs.
	if cdp.Refused(err) {
		err = nil
	}
	return w, err
}

func resizeWindow(ctx context.Context, open *tab.Tab, size Size) error {
	window, err := open.Call(ctx, "Browser.getWindowForTarget", nil)
	if err != nil {
		return err
	}
	return open.Do(ctx, "Browser.setContentsSize", cdp.Params{"windowId": window.Get("windowId").Int(), "width": size.Width, "height": size.Height})
}

// Leave gives a person's tab its own size back. The end of the connection does not, while the tab is hidden.
func (e *Emulator) Leave(ctx context.Context) {
	if e.applied.Size() != (Size{}) {
		_ = e.tab.Do(ctx, "Emulation.clearDeviceMetricsOverride", nil)
	}
}
