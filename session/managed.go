package session

import (
	"context"
	"path/filepath"

	"tabwire/cdp"
	"tabwire/cdp/chrome"
	"tabwire/internal/fault"
)

func (p *Pool) profile(name string) chrome.Profile {
	return chrome.Profile{Home: p.Bookmarks.Home, Name: name}
}

func (p *Pool) managed(ctx context.Context, profile chrome.Profile, how reach) (instance chrome.Instance, err error) {
	found := true
	switch how {
	case recorded:
		instance, found, err = profile.Recorded()
	case verified:
		instance, found, err = profile.Running(ctx)
	case launched:
		instance, _, err = profile.Launch(ctx, chrome.Options{})
	}
	if err == nil && !found {
		err = fault.New("no_browser", "the browser of profile %s is not running", profile.Name).
			WithHint("%s    # starts it; for a browser of your own, pass --cdp", profile.Command("goto URL"))
	}
	return instance, err
}

// StagingDir is a folder for downloads that a handle's browser can write to.
func (p *Pool) StagingDir(handle Handle) string {
	if handle.place.Profile != "" {
		if own := p.profile(handle.place.Profile).ConfinedDir(); own != "" {
			return filepath.Join(own, "downloads")
		}
	}
	return p.Bookmarks.Home.Path("downloads")
}

// Quit ends a profile's browser without asking its pages, and deletes the secrets that were kept for it.
func (p *Pool) Quit(ctx context.Context, profile chrome.Profile) (wasRunning bool, err error) {
	var browser *cdp.Browser
	wasRunning, err = profile.Quit(ctx, func(ctx context.Context, instance chrome.Instance) error {
		browser = p.BrowserAt(cdp.Loopback(instance.Port))
		_, err := browser.Call(ctx, "Browser.close", nil)
		return err
	})
	if err == nil && browser != nil {
		p.forgetSecrets(browser)
	}
	return wasRunning, err
}
