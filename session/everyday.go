package session

import (
	"context"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/chrome"
)

// auto is the --cdp that means the person's everyday browser.
const auto = "auto"

func isAuto(address string) bool { return strings.EqualFold(address, auto) }

// everydayBrowser looks once, so that all of a process's steps share one browser and one approval. A running share
// needs none, and so comes first.
func (p *Pool) everydayBrowser(ctx context.Context) (*cdp.Browser, error) {
	if known := p.everyday.Load(); known != nil {
		return known, nil
	}
	browser, err := p.Shared()
	if browser == nil && err == nil {
		var found chrome.Announcement
		if found, err = chrome.FindEveryday(ctx); err == nil {
			browser = p.BrowserAt(cdp.Everyday(found.Port, found.SocketPath))
		}
	}
	if err != nil {
		return nil, err
	}
	p.everyday.CompareAndSwap(nil, browser)
	return p.everyday.Load(), nil
}

// NeedsApproval reports whether the flags name a browser that has yet to ask its owner.
func (p *Pool) NeedsApproval(choice Choice) bool {
	if !isAuto(choice.CDP) {
		return false
	}
	known := p.everyday.Load()
	if known == nil {
		known, _ = p.Shared() // Connecting reports the error.
	}
	return known == nil || (known.Asks() && !known.Connected())
}
