package commands

import (
	"context"
	"slices"
	"time"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/session"
)

// StatusFlag allows HTTP statuses that would otherwise fail a command.
type StatusFlag struct {
	ExpectStatus []int `placeholder:"CODE" help:"Allow only these HTTP statuses (default: any below 400)."`
}

// Check fails for a status that is not allowed. A page that no server sent has none.
func (s StatusFlag) Check(status int) error {
	if status == 0 || slices.Contains(s.ExpectStatus, status) || (len(s.ExpectStatus) == 0 && status < 400) {
		return nil
	}
	return fault.Failed("http_status", "the server answered with status %d", status).WithHint("--expect-status %d allows it", status)
}

type gotoCommand struct {
	URL string `arg:"" name:"url" step:"url" help:"A URL, a host or a local file's path."`
	StatusFlag
	EnsureAuth bool `help:"At a login wall or a bot challenge, hand over to a person as auth does."`
}

func (c *gotoCommand) Run(ctx context.Context, env *Env) (Result, error) {
	url, err := tab.Address(c.URL)
	if err == nil {
		err = env.MaySendTo(url)
	}
	if err != nil {
		return Result{}, err
	}
	load := func() (Result, error) {
		ctx, cancel := env.StartClock(ctx, LongClock)
		defer cancel()
		if err := env.UseLiveTab(ctx); err != nil {
			return Result{}, err
		}
		return env.Navigate(ctx, c.StatusFlag, func(open *tab.Tab) error { return open.Navigate(ctx, url) })
	}
	result, err := load()
	if c.EnsureAuth && metWall(result) {
		return env.pastWall(ctx, url, result, load)
	}
	return result, err
}

type backCommand struct{ StatusFlag }

func (c *backCommand) Run(ctx context.Context, env *Env) (Result, error) {
	return env.Navigate(ctx, c.StatusFlag, func(open *tab.Tab) error { return open.Travel(ctx, -1) })
}

type forwardCommand struct{ StatusFlag }

func (c *forwardCommand) Run(ctx context.Context, env *Env) (Result, error) {
	return env.Navigate(ctx, c.StatusFlag, func(open *tab.Tab) error { return open.Travel(ctx, 1) })
}

type reloadCommand struct{ StatusFlag }

func (c *reloadCommand) Run(ctx context.Context, env *Env) (Result, error) {
	return env.Navigate(ctx, c.StatusFlag, func(open *tab.Tab) error { return open.Reload(ctx) })
}

// Navigate is Act for a command that takes the tab to another page, which it shows whole.
func (e *Env) Navigate(ctx context.Context, allowed StatusFlag, start func(*tab.Tab) error) (Result, error) {
	// It is always the whole tab that moves. A batch's -F is for the page that this leads to.
	e.Options.Frame = ""
	result, outcome, err := e.act(ctx, true, func(page *refs.Page) (Deed, error) { return Deed{}, start(page.Tab) })
	switch {
	case err != nil:
	case outcome.Stalled:
		e.handle.Tab.Send("Page.stopLoading", nil)
		err = fault.Failed("timeout", "the page did not arrive in time").WithHint("allow more time with --timeout")
	default:
		err = allowed.Check(outcome.Status)
		e.noteWall(ctx, &result, outcome.Status)
	}
	result.Value = result.Data["url"]
	return result, err
}

// UseLiveTab gives the command a tab that can be navigated: it makes the bookmark's if that is missing, and frees,
// restarts or replaces one that is stuck.
func (e *Env) UseLiveTab(ctx context.Context) error {
	handle, err := e.Pool.OpenOrMake(ctx, e.Options.Choice())
	if err == nil && !handle.Fresh {
		handle, err = e.revive(ctx, handle)
	}
	if err != nil {
		return err
	}
	return e.UseTab(ctx, handle)
}

func (e *Env) revive(ctx context.Context, handle session.Handle) (session.Handle, error) {
	if err := e.refuseIfPaused(handle); err != nil {
		return handle, err
	}
	patience := min(elementTimeout, time.Until(e.deadline)) / 3
	answers, err := handle.Tab.Answers(ctx, patience)
	if fault.Is(err, "tab_crashed") {
		return handle, handle.Tab.Restart(ctx)
	}
	if answers || err != nil {
		return handle, err
	}
	// A tab that another command is using, or that is only slow, must not be lost: it gets half of the time left.
	done, err := e.Pool.Bookmarks.Ledger(handle.Tab.ID).TakeTurn(ctx)
	if err != nil {
		return handle, err
	}
	defer done()
	if answers, err := handle.Tab.Answers(ctx, patience/4); answers || err != nil {
		return handle, err
	}
	freeing, cancel := context.WithTimeout(ctx, time.Until(e.deadline)/2)
	defer cancel()
	if err = handle.Tab.Unblock(freeing); !fault.Is(err, "no_answer") {
		return handle, err
	}
	if !handle.Bookmarked() || !handle.Bookmark.Own {
		return handle, fault.Unreachable("no_answer", "the tab does not answer, and tabwire replaces only tabs that it opened").
			WithHint("tabwire show    # wakes a discarded tab; tabwire new URL leaves it alone")
	}
	return e.Pool.Replace(ctx, e.Options.Choice(), handle)
}
