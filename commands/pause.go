package commands

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session"
)

// How often a wait for a person looks whether it is over.
const personPoll = 100 * time.Millisecond

type pauseCommand struct {
	Message string `placeholder:"TEXT" help:"What the person is to do."`
	Wait    bool   `help:"Block until resume (default: for up to 10m)."`
}

func (c *pauseCommand) Run(ctx context.Context, env *Env) (Result, error) {
	pausing, cancel := env.StartClock(ctx, ElementClock)
	defer cancel()
	handle, err := env.Tab(pausing)
	if err != nil {
		return Result{}, err
	}
	headless, err := handle.Tab.Browser.Headless(pausing)
	if err == nil {
		err = handle.Tab.Raise(pausing)
	}
	if err == nil {
		err = env.Pool.Bookmarks.Pause(handle.Tab.ID, env.Secrets.Redact(c.Message))
	}
	said := "paused" + withMessage(c.Message) + "\nto go on: " + resumeWords(handle)
	if headless {
		said += "\nthe browser is headless, so nobody can see the tab; tabwire auth URL shows a window"
	}
	if err != nil || !c.Wait {
		return resultUnless(err, said, Data{"paused": true, "message": c.Message, "headless": headless})
	}
	fmt.Fprintln(env.Err, env.Secrets.Redact(said))
	return resultUnless(env.awaitResume(ctx, handle), "resumed", Data{"paused": false})
}

func (e *Env) awaitResume(ctx context.Context, handle session.Handle) error {
	ctx, cancel := e.waitOnPerson(ctx)
	defer cancel()
	for {
		if _, paused := e.Pool.Bookmarks.Paused(handle.Tab.ID); !paused || handle.Tab.Err() != nil {
			return handle.Tab.Err()
		}
		select {
		case <-time.After(personPoll):
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return ctx.Err()
			}
			return fault.Failed("timeout", "nobody resumed in time, and the tab stays paused").WithHint("%s", resumeWords(handle))
		}
	}
}

type resumeCommand struct{}

func (*resumeCommand) Run(ctx context.Context, env *Env) (Result, error) {
	handle, err := env.Tab(ctx)
	if err != nil {
		return Result{}, err
	}
	wasPaused, err := env.Pool.Bookmarks.Resume(handle.Tab.ID)
	if err != nil {
		return Result{}, err
	}
	report := report{deed: Deed{Said: "resumed"}, data: Data{"resumed": wasPaused}}
	if !wasPaused {
		report.deed.Said = "the tab was not paused"
	}
	report.locate(handle.Tab.Info(ctx))
	return report.result(), nil
}

// refuseIfPaused keeps a command from changing a tab that a person has taken over.
func (e *Env) refuseIfPaused(handle session.Handle) error {
	message, paused := e.Pool.Bookmarks.Paused(handle.Tab.ID)
	if !paused {
		return nil
	}
	return fault.Failed("paused", "the tab is paused for a person%s", withMessage(message)).
		WithHint("%s    # once they are done", resumeWords(handle))
}

func withMessage(message string) string {
	if message == "" {
		return ""
	}
	return ": " + quote.Text(message)
}

func resumeWords(handle session.Handle) string {
	switch {
	case !handle.Bookmarked():
		return "tabwire -t " + session.ShortID(handle.Tab.ID) + " resume"
	case handle.Bookmark.Name != session.DefaultName:
		return "tabwire -s " + handle.Bookmark.Name + " resume"
	}
	return "tabwire resume"
}
