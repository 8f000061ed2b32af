package network

import (
	"context"
	"net/url"
	"strings"

	"tabwire/cdp/request"
	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
)

// ClientFor returns what makes requests with the tab's login, and the whole URL for one that was typed.
func ClientFor(ctx context.Context, env *verb.Env, typed string) (*request.Client, string, error) {
	address, err := wholeURL(typed)
	if err != nil {
		return nil, "", err
	}
	page, err := env.Page(ctx)
	if address != "" && fault.Is(err, "no_tab") && env.Options.Choice().ByBookmark() {
		if err = env.UseLiveTab(ctx); err == nil {
			page, err = env.Page(ctx)
		}
	}
	if err != nil {
		return nil, "", err
	}
	frame := page.Scope()
	// Asking the page first also tells a stuck tab from a slow server.
	facts, err := frame.Facts(ctx)
	if err != nil {
		return nil, "", err
	}
	if address == "" {
		base, err := url.Parse(facts.URL)
		if err == nil {
			base, err = base.Parse(strings.TrimSpace(typed))
		}
		if err != nil || !request.IsWeb(base.String()) {
			return nil, "", fault.New("bad_url", "%s is no path on the tab's page, %s", quote.Text(typed), quote.Line(quote.Clip(facts.URL, 100))).
				WithHint("give a whole URL, or go to the site first")
		}
		address = base.String()
	}
	if err := env.MaySendTo(address); err != nil {
		return nil, "", err
	}
	// A request to another origin is made from a page of its own, which emulates nothing.
	if env.Handle.Bookmark.Emulation[env.Handle.EmulationKey()].Offline && request.IsWeb(address) && origin.Of(address) != origin.Of(facts.URL) {
		return nil, "", fault.New("network_error", "the session emulates being offline, so nothing was sent").WithHint("tabwire emulate --online")
	}
	return request.New(page.Tab, frame.Session, frame.ID), address, nil
}

// wholeURL completes a URL or a bare host. It returns "" for a path, which is relative to the page.
func wholeURL(typed string) (address string, err error) {
	typed = strings.TrimSpace(typed)
	first := typed[:strings.IndexAny(typed+"/", "/?#")]
	if typed != "" && (strings.Trim(first, ".") == "" || (first != "localhost" && !strings.ContainsAny(first, ".:"))) {
		return "", nil
	}
	if address, err = tab.Address(typed); err != nil || strings.HasPrefix(address, "blob:") || strings.HasPrefix(address, "data:") {
		return address, err
	}
	if !request.IsWeb(address) {
		return "", fault.New("bad_url", "%s is not an http or https URL", quote.Text(typed)).WithHint("give a whole URL, or a path that starts with /")
	}
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		return "", fault.New("bad_url", "a browser sends no request whose URL holds a login").WithHint("pass it in an Authorization header")
	}
	return address, nil
}
