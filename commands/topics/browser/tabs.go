package browser

import (
	"cmp"
	"context"
	"strings"

	"tabwire/commands/act"
	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/session"
)

type newCommand struct {
	URL      string `arg:"" optional:"" name:"url" step:"url" help:"The page to open in it."`
	Isolated bool   `help:"Give it cookies and storage of its own."`
	verb.StatusFlag
}

type tabData struct {
	ID      string `json:"id"`
	Session string `json:"session,omitempty"`
}

func (c *newCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	url, err := act.Destination(env, cmp.Or(c.URL, "about:blank"))
	if err != nil {
		return verb.Result{}, err
	}
	handle, err := env.Pool.New(ctx, env.Options.Choice(), c.Isolated)
	if err == nil {
		err = env.UseTab(ctx, handle)
	}
	if err != nil {
		return verb.Result{}, err
	}
	var result verb.Result
	if c.URL != "" {
		result, err = act.Goto(ctx, env, c.StatusFlag, url)
	}
	result.Data = tabData{ID: handle.Tab.ID, Session: handle.Bookmark.Name}
	result.Text = strings.TrimSpace("session " + handle.Bookmark.Name + " is on the new tab " + session.ShortID(handle.Tab.ID) + "\n" + result.Text)
	return result, err
}

type bindCommand struct {
	Name string `arg:"" optional:"" help:"The session's name (default: that of -s)."`
}

func (c *bindCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	choice := env.Options.Choice()
	if choice.ByBookmark() && c.Name == "" {
		return verb.Result{}, fault.New("bad_usage", "bind needs -m or -t to say which tab").WithHint("tabwire %s", env.Verb.Example)
	}
	handle, err := env.Tab(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	name := cmp.Or(c.Name, choice.Name)
	if c.Name != "" && env.Step != nil {
		name += env.Step.SessionSuffix
	}
	info, err := handle.Tab.Info(ctx)
	if err == nil {
		err = env.Pool.Bind(ctx, name, handle)
	}
	if err != nil {
		return verb.Result{}, err
	}
	return verb.Result{Text: "session " + name + " is on " + session.Describe(info), Data: tabData{Session: name, ID: info.ID}, Report: report.At(info)}, nil
}

type closeCommand struct {
	Tab bool `help:"Close the tab too. One with unsaved work needs --dialog accept."`
}

type closeData struct {
	Closed bool `json:"closed"`
	Forgot bool `json:"forgot"`
}

func (c *closeCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	choice := env.Options.Choice()
	if !c.Tab && !choice.ByBookmark() {
		return verb.Result{}, fault.New("bad_usage", "without --tab, close only forgets a bookmark, and -m and -t name none").WithHint("add --tab to close that tab")
	}
	var said []string
	closed, forgets := false, choice.ByBookmark()
	if c.Tab {
		handle, err := env.Tab(ctx)
		if err == nil {
			err = env.Tabs.RefuseIfPaused(handle)
		}
		if err == nil {
			said, err = askBeforeClosing(ctx, env, handle)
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
			return verb.Result{}, err
		}
	}
	forgot := false
	if forgets {
		var err error
		if forgot, err = env.Pool.Bookmarks.Forget(ctx, choice.Name); err != nil {
			return verb.Result{}, err
		}
	}
	if forgot {
		said = append(said, "forgot session "+choice.Name)
	}
	return verb.Result{Text: cmp.Or(strings.Join(said, "; "), "there is no session "+choice.Name), Data: closeData{Closed: closed, Forgot: forgot}}, nil
}

func askBeforeClosing(ctx context.Context, env *verb.Env, handle session.Handle) (said []string, err error) {
	tabs, err := env.Pool.ClosesWith(ctx, handle)
	if err != nil {
		return nil, err
	}
	dialogs, err := act.AskToLeave(ctx, env, handle.Tab.Browser, tabs)
	for _, dialog := range dialogs {
		said = append(said, report.DialogLine(dialog))
	}
	return said, err
}

type showCommand struct{}

func (*showCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	handle, err := env.Tab(ctx)
	if err == nil {
		err = handle.Tab.Raise(ctx)
	}
	if err != nil {
		return verb.Result{}, err
	}
	info, err := handle.Tab.Info(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	return verb.Result{Text: "raised " + session.Describe(info), Data: tabData{ID: info.ID}, Report: report.At(info)}, nil
}
