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

// everydayBrowser looks once, so that all of a process's steps share one browser and one approval.
func (p *Pool) everydayBrowser(ctx context.Context) (*cdp.Browser, error) {
	if known := p.everyday.Load(); known != nil {
		return known, nil
	}
	found, err := chrome.FindEveryday(ctx)
	if err != nil {
		return nil, err
	}
	p.everyday.CompareAndSwap(nil, p.BrowserAt(cdp.Everyday(found.Port, found.SocketPath)))
	return p.everyday.Load(), nil
}

// NeedsApproval reports whether the flags name a browser that has yet to ask its owner.
func (p *Pool) NeedsApproval(choice Choice) bool {
	known := p.everyday.Load()
	return isAuto(choice.CDP) && (known == nil || !known.Connected())
}
