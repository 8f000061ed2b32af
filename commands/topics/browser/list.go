package browser

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/commands/verb"
	"tabwire/internal/origin"
	"tabwire/refs"
	"tabwire/refs/view"
	"tabwire/session"
)

type listCommand struct {
	Frames bool `help:"List each tab's frames too."`
}

type listedTab struct {
	cdp.Target
	Sessions []string         `json:"sessions,omitempty"`
	Frames   []refs.FrameInfo `json:"frames,omitempty"`
	Stuck    bool             `json:"stuck,omitempty"`
}

type listData struct {
	Tabs []listedTab `json:"tabs"`
}

func (c *listCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	browser, err := env.Pool.Browser(ctx, env.Options.Choice())
	if err != nil {
		return verb.Result{}, err
	}
	targets, err := browser.Tabs(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	bookmarks, err := env.Pool.Bookmarks.ByTab()
	tabs := make([]listedTab, len(targets))
	var asking sync.WaitGroup
	for i, target := range targets {
		outside := env.Allowed.Check(target.URL) != nil
		if outside {
			target.Title, target.URL = "outside the allowed domains", origin.Of(target.URL)
		}
		if tabs[i] = (listedTab{Target: target, Sessions: bookmarks[target.ID]}); c.Frames && !outside {
			asking.Go(func() { tabs[i].findFrames(ctx, env, browser) })
		}
	}
	asking.Wait()
	var lines []string
	for _, each := range tabs {
		lines = append(lines, each.lines()...)
	}
	return verb.Result{Text: cmp.Or(strings.Join(lines, "\n"), "no tabs are open"), Data: listData{Tabs: tabs}, Value: tabs}, err
}

func (t *listedTab) findFrames(ctx context.Context, env *verb.Env, browser *cdp.Browser) {
	open, err := env.Pool.Attach(ctx, browser, t.ID)
	if err == nil {
		if len(env.Allowed) > 0 {
			open.Restrict(env.Allowed.Check)
		}
		page := env.Tabs.Page(open)
		page.ElementTimeout, page.Deadline = time.Second, env.Deadline
		t.Frames, err = page.Frames(ctx)
	}
	t.Stuck = err != nil
}

func (t *listedTab) lines() []string {
	lines := []string{session.Describe(t.Target)}
	for _, name := range t.Sessions {
		lines[0] += " -s " + name
	}
	if t.Stuck {
		lines[0] += " (does not answer)"
	}
	for _, frame := range t.Frames {
		lines = append(lines, "  frame "+view.Heading(frame.Title, frame.URL))
	}
	return lines
}
