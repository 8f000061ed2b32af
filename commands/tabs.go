package commands

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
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

func (c *listCommand) Run(ctx context.Context, env *Env) (Result, error) {
	browser, err := env.Pool.Browser(ctx, env.Options.Choice())
	if err != nil {
		return Result{}, err
	}
	targets, err := browser.Tabs(ctx)
	if err != nil {
		return Result{}, err
	}
	bookmarks, err := env.Pool.Bookmarks.ByTab()
	tabs := make([]listedTab, len(targets))
	var asking sync.WaitGroup
	for i, target := range targets {
		outside := env.allowed.Check(target.URL) != nil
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
	return Result{Text: cmp.Or(strings.Join(lines, "\n"), "no tabs are open"), Data: Data{"tabs": tabs}, Value: tabs}, err
}

func (t *listedTab) findFrames(ctx context.Context, env *Env, browser *cdp.Browser) {
	open, err := env.Pool.Attach(ctx, browser, t.ID)
	if err == nil {
		if len(env.allowed) > 0 {
			open.Restrict(env.allowed.Check)
		}
		page := env.pageOf(open)
		page.Patience, page.Deadline = time.Second, env.deadline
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

type newCommand struct {
	URL      string `arg:"" optional:"" name:"url" step:"url" help:"The page to open in it."`
	Isolated bool   `help:"Give it cookies and storage of its own."`
	StatusFlag
}

func (c *newCommand) Run(ctx context.Context, env *Env) (Result, error) {
	url, err := tab.Address(cmp.Or(c.URL, "about:blank"))
	if err == nil {
		err = env.MaySendTo(url)
	}
	if err != nil {
		return Result{}, err
	}
	handle, err := env.Pool.New(ctx, env.Options.Choice(), c.Isolated)
	if err == nil {
		err = env.UseTab(ctx, handle)
	}
	if err != nil {
		return Result{}, err
	}
	var result Result
	if c.URL != "" {
		result, err = env.Navigate(ctx, c.StatusFlag, func(open *tab.Tab) error { return open.Navigate(ctx, url) })
	}
	if result.Data == nil {
		result.Data = Data{}
	}
	result.Data["id"], result.Data["session"] = handle.Tab.ID, handle.Bookmark.Name
	result.Text = strings.TrimSpace("session " + handle.Bookmark.Name + " is on the new tab " + session.ShortID(handle.Tab.ID) + "\n" + result.Text)
	return result, err
}

type bindCommand struct {
	Name string `arg:"" optional:"" help:"The bookmark's name (default: that of -s)."`
}

func (c *bindCommand) Run(ctx context.Context, env *Env) (Result, error) {
	choice := env.Options.Choice()
	if choice.ByBookmark() && c.Name == "" {
		return Result{}, fault.Usage("bad_usage", "bind needs -m or -t to say which tab").WithHint("tabwire %s", env.Verb.Example)
	}
	handle, err := env.Tab(ctx)
	if err != nil {
		return Result{}, err
	}
	name := cmp.Or(c.Name, choice.Name)
	info, err := handle.Tab.Info(ctx)
	if err == nil {
		err = env.Pool.Bind(ctx, name, handle)
	}
	return resultUnless(err, "session "+name+" is on "+session.Describe(info), Data{"session": name, "id": info.ID, "url": info.URL, "title": info.Title})
}

type closeCommand struct {
	Tab bool `help:"Close the tab too."`
}

func (c *closeCommand) Run(ctx context.Context, env *Env) (Result, error) {
	choice := env.Options.Choice()
	if !c.Tab && !choice.ByBookmark() {
		return Result{}, fault.Usage("bad_usage", "without --tab, close only forgets a bookmark, and -m and -t name none").WithHint("add --tab to close that tab")
	}
	var said []string
	closed, forgets := false, choice.ByBookmark()
	if c.Tab {
		handle, err := env.Tab(ctx)
		if err == nil {
			err = env.refuseIfPaused(handle)
		}
		if err == nil {
			err = env.Pool.CloseTab(ctx, handle)
			closed, forgets = true, handle.Bookmarked()
			said = append(said, "closed the tab "+session.ShortID(handle.Tab.ID))
		}
		if fault.Is(err, "tab_closed") && !closed && forgets {
			said, err = append(said, "the tab was already gone"), nil
		}
		if err != nil {
			return Result{}, err
		}
	}
	forgot := false
	if forgets {
		var err error
		if forgot, err = env.Pool.Bookmarks.Forget(choice.Name); err != nil {
			return Result{}, err
		}
	}
	if forgot {
		said = append(said, "forgot session "+choice.Name)
	}
	return Result{Text: cmp.Or(strings.Join(said, "; "), "there is no session "+choice.Name), Data: Data{"closed": closed, "forgot": forgot}}, nil
}

type showCommand struct{}

func (*showCommand) Run(ctx context.Context, env *Env) (Result, error) {
	handle, err := env.Tab(ctx)
	if err == nil {
		err = handle.Tab.Raise(ctx)
	}
	if err != nil {
		return Result{}, err
	}
	info, err := handle.Tab.Info(ctx)
	return resultUnless(err, "raised "+session.Describe(info), Data{"id": info.ID, "url": info.URL, "title": info.Title})
}
