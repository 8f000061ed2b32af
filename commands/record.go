package commands

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/playbooks/record"
	"tabwire/session"
	"tabwire/session/actionlog"
)

// The text of actions lists the latest this many, unless asked for all.
const actionsListed = 100

func readEntries(ctx context.Context, bookmarks session.Bookmarks, name string) ([]record.Entry, error) {
	log, err := actionlog.Open(bookmarks, name)
	if err != nil {
		return nil, err
	}
	lines, err := log.Read(ctx)
	entries := make([]record.Entry, 0, len(lines))
	for _, line := range lines {
		if entry := (record.Entry{}); json.Unmarshal(line, &entry) == nil {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

func (e *Env) entries(ctx context.Context) ([]record.Entry, error) {
	return readEntries(ctx, e.Pool.Bookmarks, e.Options.Choice().Name)
}

type actionsCommand struct {
	All   bool `help:"List them all (default: the latest 100; --json always has all)."`
	Clear bool `help:"Empty the log."`
}

func (c *actionsCommand) Run(ctx context.Context, env *Env) (Result, error) {
	log, err := env.actionLog()
	if err != nil {
		return Result{}, err
	}
	if c.Clear {
		cleared, err := log.Clear(ctx)
		return resultUnless(err, "cleared "+counted(cleared, "action"), Data{"cleared": cleared})
	}
	entries, err := env.entries(ctx)
	listed := entries
	var lines []string
	if earlier := len(entries) - actionsListed; earlier > 0 && !c.All {
		listed, lines = entries[earlier:], []string{counted(earlier, "earlier action") + " left out; --all lists them"}
	}
	for _, entry := range listed {
		lines = append(lines, entry.String())
	}
	return resultUnless(err, cmp.Or(strings.Join(lines, "\n"), "no actions yet"), Data{"actions": entries})
}

type recordStartCommand struct{}

func (*recordStartCommand) Run(ctx context.Context, env *Env) (Result, error) {
	log, err := env.actionLog()
	if err != nil {
		return Result{}, err
	}
	// A recording may well begin before there is a tab.
	var url string
	if handle, err := env.Tab(ctx); err == nil {
		info, _ := handle.Tab.Info(ctx)
		url = record.Address(info.URL, env.Secrets)
	}
	recording, err := log.Start(ctx, url)
	return resultUnless(err, "recording; end with tabwire record stop --out FILE", Data{"recording": true, "from": recording.From})
}

type recordStatusCommand struct{}

func (*recordStatusCommand) Run(ctx context.Context, env *Env) (Result, error) {
	_, recording, err := env.recording()
	if err != nil || recording == nil {
		return resultUnless(err, "not recording", Data{"recording": false})
	}
	entries, err := env.entries(ctx)
	count := len(slices.DeleteFunc(entries, func(entry record.Entry) bool { return entry.Number < recording.From || !entry.OK }))
	return resultUnless(err, fmt.Sprintf("recording since %s: %s", recording.Started.Format(time.DateTime), counted(count, "action")),
		Data{"recording": true, "from": recording.From, "started": recording.Started, "actions": count})
}

func (e *Env) recording() (actionlog.Log, *actionlog.Recording, error) {
	log, err := e.actionLog()
	if err != nil {
		return log, nil, err
	}
	recording, err := log.Recording()
	return log, recording, err
}

type recordStopCommand struct{ GenerateFlags }

func (c *recordStopCommand) Run(ctx context.Context, env *Env) (Result, error) {
	log, recording, err := env.recording()
	if err == nil && recording == nil {
		err = fault.Failed("not_recording", "session %s is not recording", env.Options.Choice().Name).
			WithHint("tabwire playbook generate --out FILE    # makes a playbook from the log, after the fact")
	}
	if err != nil {
		return Result{}, err
	}
	result, err := c.generate(ctx, env, recording.From, 0, recording.URL)
	// After any other failure the recording goes on, so that the command can be put right and repeated.
	if err == nil || fault.Is(err, "nothing_recorded", "log_too_short") {
		err = cmp.Or(log.Stop(), err)
	}
	return result, err
}

type followCommand struct {
	Name string `arg:"" help:"The session to put on it."`
}

func (c *followCommand) Run(ctx context.Context, env *Env) (Result, error) {
	opener, err := env.Tab(ctx)
	if err != nil {
		return Result{}, err
	}
	opened := env.Pool.Bookmarks.Trail(opener.Tab.ID).Tabs
	if len(opened) == 0 {
		return Result{}, fault.Failed("no_new_tab", "no action in this tab has opened another").WithHint("tabwire list")
	}
	choice, name := env.Options.Choice(), c.Name
	if choice.Match, choice.Target = "", opened[len(opened)-1]; env.Step != nil {
		name += env.Step.sessionSuffix
	}
	handle, err := env.Pool.Open(ctx, choice)
	if err == nil {
		err = env.Pool.Bind(ctx, name, handle)
	}
	return resultUnless(err, "session "+name+" is on the new tab "+session.ShortID(choice.Target), Data{"session": name, "id": choice.Target})
}
