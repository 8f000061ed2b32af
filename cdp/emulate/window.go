package emulate

import (
	"cmp"
	"context"
	_ "embed"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

//go:embed js/page/size.js
var sizeScript string

// Window is how a tab was sized, and what its own size was.
type Window struct {
	TabID   string `json:"tab"`
	Natural Size   `json:"natural"`
	Size    Size   `json:"size"`
}

// Measure notes a tab's own size. Call it before any override.
func Measure(ctx context.Context, open *tab.Tab) (Window, error) {
	call := "(" + strings.TrimSuffix(strings.TrimSpace(sizeScript), ";") + ")()"
	measured, err := open.Call(ctx, "Runtime.evaluate", cdp.Params{"expression": call, "returnByValue": true})
	natural := measured.Get("result.value")
	return Window{TabID: open.ID, Natural: Size{int(natural.Get("width").Int()), int(natural.Get("height").Int())}}, err
}

// Fit sizes a tab that tabwire opened, or with a zero size puts it back, and returns what to remember of that.
//
// An override ends with its connection, and the page would be laid out afresh around every command. In a headless
// browser the tab has a window of its own, which is resized. On a screen it is hidden, and keeps its last size anyway.
func (w Window) Fit(ctx context.Context, open *tab.Tab, size Size) (_ Window, err error) {
	restoring := size == (Size{})
	if w.TabID != open.ID {
		if restoring {
			return Window{}, nil
		}
		if w, err = Measure(ctx, open); err != nil {
			return w, err
		}
	}
	headless, err := open.Browser.Headless(ctx)
	switch {
	case err != nil:
	case headless:
		err = resizeWindow(ctx, open, cmp.Or(size, w.Natural))
	case restoring:
		err = w.Restore(ctx, open)
	}
	// A browser that cannot do this still emulates the size while a command runs.
	if cdp.Refused(err) {
		err = nil
	}
	if w.Size = size; restoring {
		w = Window{}
	}
	return w, err
}

// Restore gives a tab its own size back. While it is hidden, clearing the override does not.
func (w Window) Restore(ctx context.Context, open *tab.Tab) error {
	// A hidden tab takes no new size until it has drawn the last one.
	open.Wake()
	natural := metrics(w.Natural, 0, false)
	return open.Do(ctx, natural.method, natural.params)
}

func resizeWindow(ctx context.Context, open *tab.Tab, size Size) error {
	window, err := open.Call(ctx, "Browser.getWindowForTarget", nil)
	if err != nil {
		return err
	}
	return open.Do(ctx, "Browser.setContentsSize", cdp.Params{"windowId": window.Get("windowId").Int(), "width": size.Width, "height": size.Height})
}
