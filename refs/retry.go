package refs

import (
	"context"
	"errors"
	"time"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

const firstPause, longestPause = 5 * time.Millisecond, 50 * time.Millisecond

type notYet struct{ error }

func (n notYet) Unwrap() error { return n.error }

// NotYet marks a failure that waiting may cure.
func NotYet(err error) error { return notYet{err} }

// Retry is the one retry loop. It repeats attempt while that fails with NotYet or meets a navigation, and when the
// page's timeout is used up it returns the last reason. An attempt that has sent input is never repeated.
func (p *Page) Retry(ctx context.Context, attempt func() error) (failure error) {
	defer func() { failure = p.explainMiss(ctx, failure) }()
	giveUp := earliest(time.Now().Add(p.ElementTimeout), p.Deadline)
	var reason error
	for wait := firstPause; ; wait = min(2*wait, longestPause) {
		started, inputs := time.Now(), p.inputs()
		err := attempt()
		_, waiting := errors.AsType[notYet](err)
		// A page that keeps navigating is not stuck, though the deadline cuts a read of it short in the same way.
		if p.action == nil && Replaced(reason) && fault.Is(err, "no_answer") && time.Now().After(p.Deadline) {
			return final(reason)
		}
		if (!waiting && !Replaced(err)) || p.inputs() != inputs {
			return final(err)
		}
		if waiting || reason == nil {
			reason = err
		}
		left := time.Until(giveUp)
		if left <= 0 {
			return final(reason)
		}
		// On a page where an attempt is slow, leave the page at least as much time for its own work.
		if err := pause(ctx, min(max(wait, time.Since(started)), left)); err != nil {
			return err
		}
	}
}

// inputs counts what was sent to the page and may have taken effect.
func (p *Page) inputs() int {
	return int(p.Tab.Requests.Inputs.Load()) + p.scriptedInputs - p.interceptedInputs
}

// final keeps a loop around this one from waiting all over again.
func final(err error) error {
	if waiting, ok := errors.AsType[notYet](err); ok {
		return waiting.error
	}
	return err
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return cdp.Silent(ctx)
	}
}
