package playbook

import (
	"context"
	"fmt"
	"time"

	"tabwire/cdp/tab"
	"tabwire/commands/act"
	"tabwire/commands/grammar"
	"tabwire/commands/logging"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/waits"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/record"
	"tabwire/refs/watch"
)

type recordWatchCommand struct {
	URL string `arg:"" optional:"" step:"url" help:"Start on this page (default: where the tab is)."`
	GenerateFlags
}

func (c *recordWatchCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if err := c.checkOut(); err != nil {
		return verb.Result{}, err
	}
	watched, err := c.start(ctx, env)
	if err != nil {
		return verb.Result{}, err
	}
	watcher, first := watched.Watcher, env.Handle.Tab
	defer watcher.Close(ctx)
	fmt.Fprintln(env.Err, "recording what you do in the tab; end with Ctrl-C, or close the tab")
	if first.Headless {
		fmt.Fprintln(env.Err, "note: this browser has no window for a person to work in; tabwire quit, and then launch --headed")
	}
	if limit := env.Options.Timeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(limit))
		defer cancel()
	}
	listed := map[*watch.Action]bool{}
	gone := watcher.Run(ctx, func(ctx context.Context, open *tab.Tab, action *watch.Action) {
		watched.Look(ctx, open, action)
		done := watcher.Complete()
		if len(done) == 0 || (listed[done[len(done)-1]] && action == nil) {
			return
		}
		entries, _ := watched.Entries()
		c.saveSoFar(env, entries[:len(done)])
		for i, each := range done {
			if !listed[each] && !env.Options.Quiet {
				fmt.Fprintln(env.Err, entries[i])
			}
			listed[each] = true
		}
	})
	entries, entered := watched.Entries()
	if gone == nil {
		noting, cancel := waits.WithGrace(ctx)
		defer cancel()
		_ = env.Pool.SaveEntered(noting, first, entered) // It only helps the log of later commands.
	}
	result, err := c.finish(env, record.Source{Catalog: grammar.Catalog{Table: env.Table}, Entries: entries})
	if gone != nil && !fault.Is(gone, "tab_closed") && (err == nil || fault.Is(err, "nothing_recorded")) {
		err = fault.Reworded(gone, "the recording was cut short: ", "").WithHint("what was done until then is kept; record the rest, or start again")
	}
	return result, err
}

// checkOut refuses at once what would else be refused when the person has done all the work.
func (c *recordWatchCommand) checkOut() error {
	if _, err := record.ParseParams(c.Param); err != nil || c.Out == "" {
		return err
	}
	return draft.MaySave(c.Out, c.Force)
}

func (c *recordWatchCommand) start(ctx context.Context, env *verb.Env) (*logging.Watched, error) {
	ctx, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	watcher := watch.New(func(ctx context.Context, id string) (*tab.Tab, error) {
		other := env.WithoutTab()
		other.Options.Match, other.Options.Target, other.ElementTimeout = "", id, verb.ElementTimeout
		handle, err := other.Tab(ctx)
		return handle.Tab, err
	})
	var address string
	var err error
	if c.URL == "" {
		_, err = env.Tab(ctx)
	} else if address, err = act.Destination(env, c.URL); err == nil {
		err = env.UseLiveTab(ctx)
	}
	if err != nil {
		return nil, err
	}
	open := env.Handle.Tab
	earlier, err := env.Pool.Entered(ctx, open)
	if err == nil {
		err = watcher.Add(ctx, open)
	}
	if err == nil && address != "" {
		err = open.Navigate(ctx, address)
	}
	if err == nil && !open.Headless {
		err = open.Raise(ctx)
	}
	return logging.NewWatched(env, watcher, earlier), err
}

// saveSoFar keeps the file up to date, in case the process is killed or its terminal closed.
func (c *recordWatchCommand) saveSoFar(env *verb.Env, entries []record.Entry) {
	if c.Out == "" {
		return
	}
	book, _, _ := c.draft(record.Source{Catalog: grammar.Catalog{Table: env.Table}, Entries: entries})
	// What cannot be saved now is tried again, and reported, at the end.
	if text, err := book.YAML(); err == nil && draft.Save(c.Out, text, c.Force) == nil {
		c.Force = true
	}
}

// finish loses nothing: what would fail record stop, which can be repeated, leaves a note or prints the playbook.
func (c *recordWatchCommand) finish(env *verb.Env, source record.Source) (verb.Result, error) {
	result, err := c.write(env, source, true)
	if err == nil || c.Out == "" || fault.Is(err, "nothing_recorded") {
		return result, err
	}
	c.Out = ""
	printed, _ := c.write(env, source, true)
	return printed, err
}
