package session

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/chrome"
	"tabwire/internal/fault"
)

const windowClosesWithin = 10 * time.Second

// OpenWindow starts a browser with a window and an empty profile, as like the one behind a handle as is known.
// Closing it deletes the profile.
func (p *Pool) OpenWindow(ctx context.Context, like Handle) (window Handle, closeWindow func(), err error) {
	var options chrome.Options
	if like.place.Profile != "" {
		usual, _, _ := p.profile(like.place.Profile).Recorded()
		options.Browser, options.Settings = usual.Browser, usual.Settings
		options.Flags = slices.DeleteFunc(usual.Flags, func(flag string) bool { return strings.HasPrefix(flag, "--headless") })
	}
	options.Window = chrome.Headed
	profile := p.profile("login-" + strings.ToLower(rand.Text()[:8]))
	closeWindow = func() {
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), windowClosesWithin)
		defer cancel()
		_, _ = p.Quit(closing, profile)
		profile.Remove()
	}
	if window, err = p.firstTab(ctx, profile, options); err != nil {
		closeWindow()
	}
	return window, closeWindow, err
}

func (p *Pool) firstTab(ctx context.Context, profile chrome.Profile, options chrome.Options) (first Handle, err error) {
	instance, _, err := profile.Launch(ctx, options)
	if err != nil {
		return first, err
	}
	if instance.Headless {
		return first, fault.New("no_display", "%s makes every browser headless", chrome.FlagsVariable)
	}
	browser := p.BrowserAt(cdp.Loopback(instance.Port))
	for {
		tabs, err := browser.Tabs(ctx)
		if err != nil {
			return first, err
		}
		if len(tabs) > 0 {
			first.Tab, err = p.Attach(ctx, browser, tabs[0].ID)
			return first, err
		}
		const poll = 10 * time.Millisecond
		time.Sleep(poll)
	}
}
