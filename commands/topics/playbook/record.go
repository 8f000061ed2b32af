package playbook

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"tabwire/commands/logging"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks/record"
	"tabwire/session"
	"tabwire/session/actionlog"
)

// The text of actions lists the latest this many, unless asked for all.
const actionsListed = 100

func readEntries(ctx context.Context, bookmarks session.Bookmarks, name string) ([]record.Entry, error) {
	log, err := bookmarks.ActionLog(name)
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

func sessionEntries(ctx context.Context, env *verb.Env) ([]record.Entry, error) {
	return readEntries(ctx, env.Pool.Bookmarks, env.Options.Choice().Name)
}

type actionsCommand struct {
	All   bool `help:"List them all (default: the latest 100; --json always has all)."`
	Clear bool `help:"Empty the log."`
}

type clearedData struct {
	Cleared int `json:"cleared"`
}

type actionsData struct {
	Actions []record.Entry `json:"actions"`
}

func (c *actionsCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	log, err := logging.Open(env)
	if err != nil {
		return verb.Result{}, err
	}
	if c.Clear {
		cleared, err := log.Clear(ctx)
		return verb.ResultUnless(err, "cleared "+verb.Counted(cleared, "action"), clearedData{Cleared: cleared})
	}
	entries, err := sessionEntries(ctx, env)
	listed := entries
	var lines []string
	if earlier := len(entries) - actionsListed; earlier > 0 && !c.All {
		listed, lines = entries[earlier:], []string{verb.Counted(earlier, "earlier action") + " left out; --all lists them"}
	}
	for _, entry := range listed {
		lines = append(lines, entry.String())
	}
	return verb.ResultUnless(err, cmp.Or(strings.Join(lines, "\n"), "no actions yet"), actionsData{Actions: entries})
}

type recordStartCommand struct{}

type recordingData struct {
	Recording bool      `json:"recording"`
	From      int       `json:"from,omitempty"`
	Started   time.Time `json:"started,omitzero"`
	Actions   *int      `json:"actions,omitempty"`
}

func (*recordStartCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	log, err := logging.Open(env)
	if err != nil {
		return verb.Result{}, err
	}
	// A recording may well begin before there is a tab.
	var url string
	if handle, err := env.Tab(ctx); err == nil {
		info, _ := handle.Tab.Info(ctx)
		url = record.Address(info.URL, env.Secrets)
	}
	recording, err := log.Start(ctx, url)
	return verb.ResultUnless(err, "recording; end with tabwire record stop --out FILE", recordingData{Recording: true, From: recording.From})
}

type recordStatusCommand struct{}

func (*recordStatusCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	_, recording, err := currentRecording(env)
	if err != nil || recording == nil {
		return verb.ResultUnless(err, "not recording", recordingData{Recording: false})
	}
	entries, err := sessionEntries(ctx, env)
	count := len(slices.DeleteFunc(entries, func(entry record.Entry) bool { return entry.Number < recording.From || !entry.OK }))
	return verb.ResultUnless(err, fmt.Sprintf("recording since %s: %s", recording.Started.Format(time.DateTime), verb.Counted(count, "action")),
		recordingData{Recording: true, From: recording.From, Started: recording.Started, Actions: &count})
}

func currentRecording(env *verb.Env) (actionlog.Log, *actionlog.Recording, error) {
	log, err := logging.Open(env)
	if err != nil {
		return log, nil, err
	}
	recording, err := log.Recording()
	return log, recording, err
}

type recordStopCommand struct{ GenerateFlags }

func (c *recordStopCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	log, recording, err := currentRecording(env)
	if err == nil && recording == nil {
		err = fault.New("not_recording", "session %s is not recording", env.Options.Choice().Name).
			WithHint("tabwire playbook generate --out FILE    # makes a playbook from the log, after the fact")
	}
	if err != nil {
		return verb.Result{}, err
	}
	result, err := c.generate(ctx, env, recording.From, 0, recording.URL)
	// After any other failure the recording goes on, so that the command can be put right and repeated.
	if err == nil || fault.Is(err, "nothing_recorded") {
		err = cmp.Or(log.Stop(), err)
	}
	return result, err
}
