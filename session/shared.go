package session

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/share"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

func isShared(address string) bool { return strings.EqualFold(address, cdp.SharedName) }

// Shared returns the browser behind the running share, or nil if none runs.
func (p *Pool) Shared() (*cdp.Browser, error) {
	found, running, err := share.Find(p.Bookmarks.Home)
	if !running {
		return nil, err
	}
	return p.BrowserAt(cdp.Shared(found, strconv.Itoa(os.Getpid())+" "+p.Verb)), nil
}

func (p *Pool) sharedBrowser() (*cdp.Browser, error) {
	browser, err := p.Shared()
	if browser == nil && err == nil {
		err = cdp.NoShare()
	}
	return browser, err
}

// BrowserToShare is the one that the flags name, or else the everyday one. The caller holds the share's claim, so auto
// finds no share.
func (p *Pool) BrowserToShare(ctx context.Context, choice Choice) (*cdp.Browser, error) {
	// The person's shell may have the TABWIRE_CDP that is meant for the commands.
	if isShared(choice.CDP) || choice.CDP+choice.Profile == "" {
		choice.CDP = auto
	}
	browser, _, err := p.browser(ctx, choice, Bookmark{}, verified)
	return browser, err
}

// TabsToShare lists the tabs that -t and each text pick. Where a text fits several, it takes them all, unless --first.
func TabsToShare(tabs []cdp.Target, choice Choice, texts []string) (ids []string, err error) {
	var choices []Choice
	if choice.Target != "" {
		choices = append(choices, Choice{Target: choice.Target})
	}
	for _, text := range texts {
		choices = append(choices, Choice{Match: text})
	}
	for _, each := range choices {
		matches := each.among(tabs)
		if len(matches) == 0 {
			return nil, fault.New("no_tab", "no tab has %s, so nothing is shared", quote.Text(each.Match+each.Target)).
				WithHint("give a part of the tab's address or title: tabwire share -m example.com")
		}
		if choice.First {
			matches = matches[:1]
		}
		for _, match := range matches {
			ids = append(ids, match.ID)
		}
	}
	return ids, nil
}

// OpenedThroughShare lists the tabs and contexts that tabwire made in the person's browser and still has bookmarks on, so
// that their sessions go on under a new share.
func (b Bookmarks) OpenedThroughShare() (tabs, contexts []string) {
	names, _ := b.Names() // Those that cannot be read are not shared.
	for _, name := range names {
		bookmark, err := b.Load(name)
		if err != nil || !bookmark.Own || !slices.Contains([]string{auto, cdp.SharedName}, bookmark.Browser.CDP) {
			continue
		}
		if tabs = append(tabs, bookmark.TabID); bookmark.Context != "" && !bookmark.Guest {
			contexts = append(contexts, bookmark.Context)
		}
	}
	return tabs, contexts
}
