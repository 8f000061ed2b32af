package logins

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tabwire/commands/act"
	"tabwire/commands/connect"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/session"
)

// How often a wait for a person looks whether it is over.
const personPoll = 100 * time.Millisecond

type pauseCommand struct {
	Message string `placeholder:"TEXT" help:"What the person is to do."`
	Wait    bool   `help:"Block until resume (default: for up to 10m)."`
}

// pauseStep blocks unless it is told not to. Meanwhile the person may do anything.
var pauseStep = verb.StepRules{
	MayWrite: func(playbooks.Values) bool { return true },
	Convert: func(values playbooks.Values) error {
		if values["wait"] == nil {
			values["wait"] = true
		}
		return nil
	},
}

type pauseData struct {
	Paused   bool    `json:"paused"`
	Message  *string `json:"message,omitempty"`
	Headless *bool   `json:"headless,omitempty"`
}

func (c *pauseCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	pausing, cancel := env.StartClock(ctx, verb.ElementClock)
	defer cancel()
	handle, err := env.Tab(pausing)
	if err != nil {
		return verb.Result{}, err
	}
	headless, err := handle.Tab.Browser.Headless(pausing)
	if err == nil {
		err = handle.Tab.Raise(pausing)
	}
	if err == nil {
		err = env.Pool.Bookmarks.Pause(pausing, handle.Tab.ID, env.Secrets.Redact(c.Message))
	}
	said := "paused" + connect.PauseSuffix(c.Message) + "\nto go on: " + connect.ResumeCommand(handle)
	if headless {
		said += "\nthe browser is headless, so nobody can see the tab; tabwire auth URL shows a window"
	}
	if err != nil || !c.Wait {
		return verb.ResultUnless(err, said, pauseData{Paused: true, Message: &c.Message, Headless: &headless})
	}
	fmt.Fprintln(env.Err, env.Secrets.Redact(said))
	return verb.ResultUnless(awaitResume(ctx, env, handle), "resumed", pauseData{Paused: false})
}

func awaitResume(ctx context.Context, env *verb.Env, handle session.Handle) error {
	ctx, cancel := env.WaitOnPerson(ctx)
	defer cancel()
	for {
		if _, paused := env.Pool.Bookmarks.Paused(handle.Tab.ID); !paused || handle.Tab.Err() != nil {
			return handle.Tab.Err()
		}
		select {
		case <-time.After(personPoll):
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return ctx.Err()
			}
			return fault.New("timeout", "nobody resumed in time, and the tab stays paused").WithHint("%s", connect.ResumeCommand(handle))
		}
	}
}

type resumeCommand struct{}

type resumeData struct {
	Resumed bool `json:"resumed"`
}

func (*resumeCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	handle, err := env.Tab(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	wasPaused, err := env.Pool.Bookmarks.Resume(handle.Tab.ID)
	if err != nil {
		return verb.Result{}, err
	}
	said := "resumed"
	if !wasPaused {
		said = "the tab was not paused"
	}
	return act.WithLocation(ctx, env, said, resumeData{Resumed: wasPaused}), nil
}
