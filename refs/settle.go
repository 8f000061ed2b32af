package refs

import (
	"context"
	"encoding/json"
	"slices"
	"time"
)

// How long an action's requests, and a new document's parsing, may take before the report says "still loading".
const (
	requestBound  = 5 * time.Second
	documentBound = 10 * time.Second
)

// ending says whether a page that is found settled may conclude the action, and what it is to answer first.
type ending struct {
	concludes bool
	last      *foresight
}

// Redraw makes the action under way wait for the page to draw, as it must after a scroll: only then do scroll
// handlers and lazy loaders run.
func (p *Page) Redraw() { p.action.redraws, p.action.settledAt = 2, nil }

// SettleAndCall is Settle and then Call, in one round trip where the action set nothing off. It is for an action's
// last input: it concludes the action, and the script forgets what it kept for it. Any further input must follow
// another call. The op must have a result, and must not change the page.
func (f *Frame) SettleAndCall(ctx context.Context, op string, args Args, result any) error {
	current, last := f.page.action, &foresight{Op: op, Args: args}
	var end ending
	if f == f.page.main {
		end = ending{concludes: true, last: last}
	}
	err := f.page.settle(ctx, end)
	activity := current.watch.Activity()
	switch {
	case err != nil:
	case current.concluded && last.answer != nil:
		err = json.Unmarshal(last.answer, result)
	default:
		err = f.Call(ctx, op, args, result)
	}
	if err == nil {
		current.settledAt = &activity
	}
	return err
}

// Settle waits for what the action has set off so far. Act ends with it; an action of several inputs also calls
// it between them.
func (p *Page) Settle(ctx context.Context) error { return p.settle(ctx, ending{}) }

func (p *Page) settle(ctx context.Context, end ending) error {
	current := p.action
	watch := current.watch
	current.settling = true
	defer func() { current.settling = false }()
	since, documents, resume := time.Now(), watch.Documents(), false
	for {
		activity := watch.Activity()
		busy, err := p.settleFrames(ctx, resume, end)
		if err != nil && !Replaced(err) {
			return err
		}
		// The last answer comes with the first round, or else from a call of its own, for which the action must go on.
		if end.last != nil {
			end = ending{}
		}
		if now := watch.Documents(); now != documents {
			since, documents = time.Now(), now
		}
		if busy == "document" && time.Now().Before(earliest(since.Add(documentBound), p.Deadline)) {
			// Its requests get their time from when it is parsed.
			continue
		}
		current.lingers = busy == "document"
		giveUp := earliest(since.Add(requestBound), p.Deadline)
		if busy == "" {
			if err := watch.Quiet(ctx, giveUp, p.Deadline); err != nil {
				return err
			}
		}
		resume = watch.Activity() == activity
		switch {
		case watch.Documents() != documents:
		case watch.Navigating() && time.Now().Before(p.Deadline):
		case resume && busy == "" && err == nil, !time.Now().Before(giveUp):
			return nil
		}
	}
}

// settleFrames lets each document that the action reached finish its own work, and says what one is still busy with.
func (p *Page) settleFrames(ctx context.Context, resume bool, end ending) (busy string, err error) {
	current := p.action
	if current.watch.Navigating() {
		return "", errReplaced
	}
	current.touch(p.main)
	offline := current.id != "" && len(current.frames) == 1 && current.watch.Activity() == 0
	last, concludes := end.last, end.concludes && offline
	for _, frame := range slices.Backward(slices.Clone(current.frames)) {
		var state struct {
			Busy      string          `json:"busy"`
			Concluded bool            `json:"concluded"`
			Foreseen  json.RawMessage `json:"foreseen"`
		}
		ask, args := frame.Wait, Args{"resume": resume, "frames": current.redraws, "concludes": concludes, "offline": offline}
		if last != nil && concludes {
			ask, args["next"] = frame.Call, last
		}
		err := ask(ctx, "settle", args, &state)
		switch {
		case frame != p.main && err != nil && Unavailable(ctx, err):
			current.frames = slices.DeleteFunc(current.frames, func(each *Frame) bool { return each == frame })
		case err != nil:
			return "", err
		case frame == p.main:
			if current.concluded = state.Concluded; last != nil {
				last.answer = state.Foreseen
			}
		}
		if state.Busy != "" && (frame == p.main || state.Busy != "document") {
			busy = state.Busy
		}
	}
	current.redraws = 0
	return busy, nil
}

func earliest(one, other time.Time) time.Time {
	if other.Before(one) {
		return other
	}
	return one
}
