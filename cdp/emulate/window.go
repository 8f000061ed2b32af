package emulate

import (
	"context"
	_ "embed"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

const (
	// A tab whose size has not moved by then is in a window that a person gave that very size.
	resizedWithin = 3 * time.Second
	resizePoll    = 5 * time.Millisecond
)

//go:embed js/page/size.js
var sizeScript string

// Window is how a tab that tabwire opened was sized, and what its own size was.
type Window struct {
	TabID   string `json:"tab"`
	Natural Size   `json:"natural"`
	Size    Size   `json:"size"`
}

// fit sizes a tab beyond this connection, and returns what to remember of that.
//
// An override ends with its connection, and the page would be laid out afresh around every command. In a headless
// browser the tab has a window of its own, which is resized. On a screen it is hidden, and keeps its last size anyway.
func (w Window) fit(ctx context.Context, open *tab.Tab, size Size) (Window, error) {
	if w.TabID != open.ID {
		natural, err := measure(ctx, open)
		if err != nil {
			return w, err
		}
		w = Window{TabID: open.ID, Natural: natural}
	}
	if w.Size == size {
		return w, nil
	}
	w.Size = size
	headless, err := open.Browser.Headless(ctx)
	if err != nil || !headless {
		return w, err
	}
	// A browser that cannot do this still emulates the size while a command runs.
	_, err = resizeWindow(ctx, open, size)
	return w, err
}

// restore gives a tab whose override was cleared its own size back.
func (w Window) restore(ctx context.Context, open *tab.Tab) error {
	if w.TabID != open.ID {
		return nil
	}
	headless, err := open.Browser.Headless(ctx)
	if err != nil {
		return err
	}
	if headless {
		if resized, err := resizeWindow(ctx, open, w.Natural); resized || err != nil {
			return err
		}
		// An old headless shell keeps the size that an earlier connection's override gave the view.
		return open.Do(ctx, "Emulation.setVisibleSize", cdp.Params{"width": w.Natural.Width, "height": w.Natural.Height})
	}
	held, err := measure(ctx, open)
	// A hidden tab takes no new size until it has drawn the last one, and it draws only while this connection wakes it.
	open.Wake()
	for size, since := held, time.Now(); err == nil && size == held && size != w.Natural && time.Since(since) < resizedWithin; {
		time.Sleep(resizePoll)
		size, err = measure(ctx, open)
	}
	return err
}

func measure(ctx context.Context, open *tab.Tab) (Size, error) {
	call := invoked(sizeScript, "")
	measured, err := open.Call(ctx, "Runtime.evaluate", cdp.Params{"expression": call, "returnByValue": true})
	size := measured.Get("result.value")
	return Size{int(size.Get("width").Int()), int(size.Get("height").Int())}, err
}

func resizeWindow(ctx context.Context, open *tab.Tab, size Size) (resized bool, err error) {
	window, err := open.Call(ctx, "Browser.getWindowForTarget", nil)
	if err == nil {
		err = open.Do(ctx, "Browser.setContentsSize", cdp.Params{"windowId": window.Get("windowId").Int(), "width": size.Width, "height": size.Height})
	}
	if cdp.Refused(err) {
		return false, nil
	}
	return err == nil, err
}
