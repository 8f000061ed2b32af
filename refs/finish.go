package refs

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const finishOp script.Op[finishArgs, finished] = "core.finish"

// finishArgs end an action in one document, and take its listeners out of the page.
type finishArgs struct {
	ID string `json:"id"` // the action's
	// Last is an op to run first, such as the one that reads a field back.
	Last *script.Request `json:"last,omitempty"`
	View *Looking        `json:"view,omitempty"`
	// After are ops to run once the action has ended.
	After []script.Request `json:"after,omitempty"`
}

func (a finishArgs) requests() []script.Request {
	if a.Last == nil {
		return a.After
	}
	return append([]script.Request{*a.Last}, a.After...)
}

func (a finishArgs) ended(done finished, activity int) *actionEnd {
	return &actionEnd{activity: activity, view: done.View, prefetched: prefetched(a.After, done.After)}
}

type finished struct {
	Last    *outcome   `json:"last"`
	Failure *opError   `json:"failure"` // what the action's guards found wrong
	View    *view.View `json:"view"`    // missing if taking it needs Go's help
	After   []*outcome `json:"after"`
}

// actionEnd is where things stood when the page had settled.
type actionEnd struct {
	activity   int
	unparsed   bool // the document outlasted its bound
	view       *view.View
	inspected  bool // a view that is missing lacks no more than a bundle
	prefetched Prefetched
}

// AfterSettling is the element, for an op that is to run once the page has settled. The one call that waits also runs
// the op, ends the action and takes its view. The script then forgets what it kept for the action, so further input
// must follow another call.
func (e *Element) AfterSettling() script.Element { return settledElement{e} }

type settledElement struct{ *Element }

func (e settledElement) RunOnElement(ctx context.Context, request script.Request, result any) error {
	page := e.Frame.page
	if e.Frame != page.main {
		if err := page.Settle(ctx); err != nil {
			return err
		}
		if err := e.Element.RunOnElement(ctx, request, result); err != nil {
			return err
		}
		_, err := page.finishFrames(ctx, nil)
		return err
	}
	request.Ref = int(e.Ref)
	last, err := page.finish(ctx, nil, &request)
	if err != nil {
		return err
	}
	if last == nil {
		return replaced()
	}
	return last.decode(result)
}

// finishInput is finish after an action's last input, which the frame's guard confirms first.
// Input that closes its tab has plainly arrived.
func (p *Page) finishInput(ctx context.Context, frame *Frame) error {
	if _, err := p.finish(ctx, frame, nil); !closed(err) {
		return err
	}
	return nil
}

// finish waits for the page and ends the action, in one call where that set nothing off. It returns the outcome of
// last, or nil if the tab is between two documents.
func (p *Page) finish(ctx context.Context, guarded *Frame, last *script.Request) (*outcome, error) {
	state, err := p.settle(ctx, guarded, p.finishArgs(p.main, last))
	switch {
	case err != nil:
		return nil, err
	case state.Finished != nil:
		return state.Finished.Last, nil
	}
	outcome, err := p.finishFrames(ctx, last)
	if end := p.action.end; end != nil {
		end.unparsed = state.Busy == "document"
	}
	return outcome, err
}

func (p *Page) finishArgs(frame *Frame, last *script.Request) *finishArgs {
	args := &finishArgs{ID: p.action.id}
	if frame == p.main {
		args.Last, args.After = last, p.rehearse(p.action.After)
		if p.scope == p.main {
			args.View = p.action.View
		}
	}
	return args
}

// finishFrames ends the action in each document that it reached, the top one last.
func (p *Page) finishFrames(ctx context.Context, last *script.Request) (*outcome, error) {
	current := p.action
	activity := current.watch.Activity()
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 200*time.Millisecond)
		defer cancel()
	}
	frames := slices.DeleteFunc(slices.Clone(current.frames), func(frame *Frame) bool { return frame == p.main })
	var top finished
	var args finishArgs
	inspected := false
	for _, frame := range append(frames, p.main) {
		if current.watch.Navigating() || !slices.Contains(current.frames, frame) {
			break
		}
		if args = *p.finishArgs(frame, last); args.View != nil && frame.uninspected {
			err := frame.inspect(ctx)
			if inspected = err == nil; fault.Is(err, "no_answer", "internal") {
				return nil, err
			}
		}
		done, err := finishOp.Call(ctx, frame, args)
		if p.noteFailure(done); frame != p.main {
			continue
		}
		if top = done; fault.Is(err, "no_answer", "internal") {
			return nil, err
		}
	}
	current.end = args.ended(top, activity)
	current.end.inspected = inspected && !current.watch.Navigating()
	return top.Last, nil
}

func (p *Page) noteFailure(done finished) {
	if done.Failure != nil {
		p.action.failure = cmp.Or(p.action.failure, done.Failure.fault())
	}
}

// abandon ends an action that has failed. The script takes back any view that it took for it, as nobody will see that.
func (p *Page) abandon(ctx context.Context, failure error) {
	if fault.From(failure).Exit == fault.ExitUnreachable {
		return
	}
	p.action.View, p.action.After = nil, nil
	_, _ = p.finishFrames(ctx, nil)
	p.action.end = nil
}
