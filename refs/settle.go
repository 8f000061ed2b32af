package refs

import (
	"context"
	"slices"
	"time"

	"tabwire/internal/waits"
	"tabwire/refs/script"
)

// settleOp waits for the document's own work, or for a slice of it.
const settleOp script.Op[settleArgs, settled] = "core.settle"

type settleArgs struct {
	Times   waits.PageTimes `json:"times"`
	Confirm bool            `json:"confirm,omitempty"` // the input, first of all
	Resume  bool            `json:"resume,omitempty"`  // it continues the last call's wait
	Frames  int             `json:"frames,omitempty"`  // how many must be drawn in any case
	// Offline says that the action has loaded nothing, and reached no other frame.
	Offline bool `json:"offline,omitempty"`
	// Finish ends the action if there is nothing to wait for.
	Finish *finishArgs `json:"finish,omitempty"`
}

func (a settleArgs) requests() []script.Request {
	if a.Finish == nil {
		return nil
	}
	return a.Finish.requests()
}

// Unawaited is what a page was still at when the wait for it ended.
type Unawaited struct {
	// Changing says that the page kept changing for as long as it was followed.
	Changing bool `json:"changing"`
	// Timeout is the delay of the next timeout that the action set, in milliseconds.
	Timeout int `json:"timeout"`
}

type settled struct {
	Busy string `json:"busy"` // with what
	Unawaited
	Finished *finished `json:"finished"`
	// Uninspected says that a view would first need an inspection.
	Uninspected bool `json:"uninspected"`
	// outlasted says that the wait ended by its bound.
	outlasted bool
}

// Redraw makes the action under way wait for the page to draw, as it must after a scroll: only then do scroll
// handlers and lazy loaders run.
func (p *Page) Redraw() { p.action.redraws, p.action.end = 2, nil }

// Settle waits for what the action has set off so far. Act ends with it; an action of several inputs also calls
// it between them. What is read next decides the verb's result, so a page that outlasts the wait gets the action's
// last one now: it must not answer unseen between that reading and the report.
func (p *Page) Settle(ctx context.Context) error {
	state, err := p.settle(ctx, nil, nil)
	if err == nil && state.outlasted {
		if state, err = p.settle(ctx, nil, nil); state.outlasted {
			p.action.waitedOutAt = new(p.inputs())
		}
	}
	return err
}

// settle has the guarded frame, if any, confirm its input, and ends the action if finish is given and it set nothing off.
func (p *Page) settle(ctx context.Context, guarded *Frame, finish *finishArgs) (settled, error) {
	watch := p.action.watch
	since, documents, resume := time.Now(), watch.Documents(), false
	for {
		activity := watch.Activity()
		state, err := p.settleFrames(ctx, resume, guarded, finish)
		if err != nil && !Replaced(err) {
			return state, err
		}
		args := finish
		if finish = nil; state.Finished != nil {
			p.noteFailure(*state.Finished)
			if watch.Activity() == activity {
				p.action.end = args.ended(*state.Finished, activity)
				return state, nil
			}
			// A request began meanwhile. Calling again at once resumes the count of timeouts before it is answered.
			continue
		}
		if now := watch.Documents(); now != documents {
			since, documents = time.Now(), now
		}
		if state.Busy == "document" && time.Now().Before(earliest(since.Add(waits.Document), p.Deadline)) {
			// Its requests get their time from when it is parsed.
			continue
		}
		giveUp := earliest(since.Add(waits.Request), p.Deadline)
		if at := p.action.waitedOutAt; at != nil && *at == p.inputs() {
			giveUp = since
		}
		if state.Busy == "" {
			if err := watch.Quiet(ctx, giveUp, p.Deadline); err != nil {
				return state, err
			}
		}
		resume = watch.Activity() == activity
		switch {
		case watch.Documents() != documents:
		case watch.Navigating() && time.Now().Before(p.Deadline):
		case resume && state.Busy == "" && err == nil, !time.Now().Before(giveUp):
			state.outlasted = !time.Now().Before(giveUp)
			return state, nil
		}
	}
}

// settleFrames lets each document that the action reached finish its own work, and says what one is still busy with.
func (p *Page) settleFrames(ctx context.Context, resume bool, guarded *Frame, finish *finishArgs) (all settled, err error) {
	current := p.action
	if current.watch.Navigating() {
		return all, replaced()
	}
	current.touch(p.main)
	args := settleArgs{Times: waits.InPage(), Resume: resume, Frames: current.redraws, Offline: !current.Passive && len(current.frames) == 1 && current.watch.Activity() == 0}
	ask := settleOp.Query
	if args.Offline && finish != nil {
		ask, args.Finish = settleOp.Call, finish
	}
	for _, frame := range slices.Backward(slices.Clone(current.frames)) {
		args.Confirm = frame == guarded
		state, err := ask(ctx, frame, args)
		switch {
		case frame != p.main && err != nil && Unavailable(ctx, err):
			current.frames = slices.DeleteFunc(current.frames, func(each *Frame) bool { return each == frame })
		case err != nil:
			return all, err
		case frame == p.main:
			all.Finished, current.unawaited.Timeout = state.Finished, state.Timeout
		}
		frame.uninspected = state.Uninspected
		current.unawaited.Changing = current.unawaited.Changing || state.Changing
		if state.Busy != "" && (frame == p.main || state.Busy != "document") {
			all.Busy = state.Busy
		}
	}
	current.redraws = 0
	return all, nil
}

func earliest(one, other time.Time) time.Time {
	if other.Before(one) {
		return other
	}
	return one
}
