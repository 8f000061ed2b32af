package harness

import (
	"os"
	"slices"
	"time"
)

// A browser that takes longer than this to tidy up is replaced.
const resetTimeout = 5 * time.Second

// Headless lends the test a browser for itself, with one blank tab and no cookies. It is tidied and reused afterwards.
func Headless(t T) *Browser {
	t.Helper()
	return borrow(t, false)
}

// Headed is Headless with a real window, on Display.
func Headed(t T) *Browser {
	t.Helper()
	return borrow(t, true)
}

func borrow(t T, headed bool) *Browser {
	t.Helper()
	browser := takeIdle(headed)
	if browser == nil {
		browser = StartBrowser(t, headed)
	}
	t.Cleanup(func() {
		if !browser.reset() {
			browser.Kill()
			return
		}
		shared.Lock()
		defer shared.Unlock()
		shared.idle = append(shared.idle, browser)
	})
	return browser
}

func takeIdle(headed bool) *Browser {
	shared.Lock()
	defer shared.Unlock()
	at := slices.IndexFunc(shared.idle, func(b *Browser) bool { return b.headed == headed })
	if at < 0 {
		return nil
	}
	browser := shared.idle[at]
	shared.idle = slices.Delete(shared.idle, at, at+1)
	return browser
}

// reset leaves one new blank tab and nothing else, and reports whether that worked.
func (b *Browser) reset() bool {
	done := make(chan bool, 1)
	go func() {
		failed := false
		call := func(method string, params map[string]any) Reply {
			reply, err := Call(b.Socket, method, params)
			failed = failed || err != nil
			return reply
		}
		for _, context := range call("Target.getBrowserContexts", nil).Get("browserContextIds").Array() {
			call("Target.disposeBrowserContext", map[string]any{"browserContextId": context.String()})
		}
		old, _ := b.tabs()
		call("Target.createTarget", map[string]any{"url": blankURL})
		for _, tab := range old {
			_, _ = Call(b.Socket, "Target.closeTarget", map[string]any{"targetId": tab.ID})
		}
		alone := !failed && within(resetTimeout, func() bool {
			tabs, _ := b.tabs()
			return len(tabs) == 1
		})
		call("Storage.clearCookies", nil)
		call("Browser.resetPermissions", nil)
		done <- alone && !failed && os.RemoveAll(b.Downloads) == nil
	}()
	select {
	case clean := <-done:
		return clean
	case <-time.After(resetTimeout):
		return false
	}
}
