package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"tabwire/commands/dispatch"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/session"
)

// Tabs is the tabs of one run: the one that the flags pick, and those that steps name.
type Tabs struct {
	env  *verb.Env
	main verb.Options
	// suffix makes a parallel worker's sessions its own. Their tabs are closed at the end.
	suffix string
	used   map[string]bool // sessions that have had a tab in this run
	// isolation is nil unless the run has a browser context of its own.
	isolation *session.Isolation
}

// NewTabs settles which tab -m means, since its URL and title will change as the playbook runs.
func NewTabs(ctx context.Context, env *verb.Env) (*Tabs, error) {
	tabs := &Tabs{env: env, main: env.Options, used: map[string]bool{}}
	if env.Options.Choice().ByBookmark() {
		return tabs, nil
	}
	handle, err := env.OpenTab(ctx, verb.ElementTimeout)
	if err != nil {
		return nil, err
	}
	tabs.main.Match, tabs.main.Target = "", handle.Tab.ID
	return tabs, nil
}

// ownTabs counts the sets of tabs that have sessions of their own.
var ownTabs atomic.Int64

// WorkerTabs returns a separate set of tabs, with the cookies of the command's session. Close the result.
func WorkerTabs(env *verb.Env) *Tabs {
	tabs := &Tabs{env: env, main: env.Options, suffix: fmt.Sprintf("-%d-%d", os.Getpid(), ownTabs.Add(1)), used: map[string]bool{}}
	tabs.main.Match, tabs.main.Target, tabs.main.Session = "", "", env.Options.Choice().Name+tabs.suffix
	return tabs
}

// IsolatedTabs returns tabs that share no cookies, storage, cache or emulation with any other. Close the result.
func IsolatedTabs(ctx context.Context, env *verb.Env) (tabs *Tabs, err error) {
	ctx, cancel := env.WithoutTab().StartClock(ctx, verb.LongClock)
	defer cancel()
	tabs = WorkerTabs(env)
	tabs.isolation, err = env.Pool.Isolate(ctx, env.Options.Choice())
	return tabs, err
}

func (t *Tabs) optionsFor(step verb.Options, sessionName string) verb.Options {
	if sessionName != "" && sessionName != t.env.Options.Choice().Name {
		step.Session = sessionName + t.suffix
	}
	return step.Within(t.main)
}

// executeOnTab runs a step. A session's first step gets a tab, and a browser, if it turns out to need one.
// Later a lost tab is an error, as the page that the steps had reached is gone.
func (t *Tabs) executeOnTab(ctx context.Context, call verb.Invocation) (verb.Result, error) {
	choice := call.Options.Choice()
	first := choice.ByBookmark() && !t.used[choice.Name]
	var err error
	if t.isolation != nil {
		err = t.isolation.Confine(ctx, choice.Name)
	} else if first {
		err = t.placeBesideMain(ctx, choice.Name)
	}
	if err != nil {
		return verb.Result{}, err
	}
	result, err := dispatch.Run(ctx, t.env.Process, call)
	if first && lostTab(call.Step, err) {
		opening, cancel := context.WithTimeout(ctx, verb.LongTimeout)
		defer cancel()
		if _, err = t.env.Pool.OpenOrMake(opening, choice); err == nil {
			result, err = dispatch.Run(ctx, t.env.Process, call)
		}
	}
	t.used[choice.Name] = t.used[choice.Name] || call.Step.ReachedTab
	if call.Verb.Traits.Has(playbooks.Rebinds) && err == nil && choice.Name == t.main.Choice().Name {
		t.main.Target = "" // From here on the bookmark says which tab.
	}
	return result, err
}

// placeBesideMain makes a session that has no tab yet open it in the browser that the main session remembers.
func (t *Tabs) placeBesideMain(ctx context.Context, name string) error {
	bookmarks := t.env.Pool.Bookmarks
	main, err := bookmarks.Load(t.env.Options.Choice().Name)
	if err != nil || main.Name == name || main.TabID == "" {
		return err
	}
	if known, err := bookmarks.Load(name); err != nil || known.TabID != "" {
		return err
	}
	_, err = bookmarks.Update(ctx, name, func(bookmark *session.Bookmark) error {
		if t.suffix != "" {
			*bookmark = main // A worker stands in for the main tab, with its cookies and settings.
			bookmark.Name, bookmark.TabID = name, ""
		}
		bookmark.Browser = main.Browser
		return nil
	})
	return err
}

// Close closes the tabs of a worker or an isolated run, and forgets their sessions, also after Ctrl-C.
func (t *Tabs) Close(ctx context.Context) (failure error) {
	if t.suffix == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), verb.LongTimeout)
	defer cancel()
	names, failure := t.env.Pool.Bookmarks.Names()
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, t.suffix) })
	if t.isolation != nil {
		t.isolation.Dispose(ctx, names)
	}
	for _, name := range names {
		if t.isolation == nil {
			failure = cmp.Or(failure, t.closeOwnTab(ctx, name))
		}
		_, err := t.env.Pool.Bookmarks.Forget(ctx, name)
		failure = errors.Join(failure, err)
	}
	return failure
}

func (t *Tabs) closeOwnTab(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, verb.ElementTimeout)
	defer cancel()
	main, _ := t.env.Pool.Bookmarks.Load(t.env.Options.Choice().Name) // If it is unreadable, no worker has copied it.
	choice := t.main.Choice()
	choice.Name = name
	handle, err := t.env.Pool.Open(ctx, choice)
	if err != nil || !handle.Bookmark.Own {
		return nil
	}
	if handle.Bookmark.Context == main.Context {
		handle.Bookmark.Context = "" // The cookies are the main session's, and stay.
	}
	return t.env.Pool.CloseTab(ctx, handle)
}

// lostTab reports a step that failed for want of a tab before it could do anything.
func lostTab(s *verb.Step, err error) bool {
	return !s.ReachedTab && fault.Is(err, "no_tab", "tab_closed", "no_browser")
}
