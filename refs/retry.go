package refs

import (
	"context"
	"errors"
	"time"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

type notYet struct{ error }

func (n notYet) Unwrap() error { return n.error }

// NotYet marks a failure that waiting may cure.
func NotYet(err error) error { return notYet{err} }

// Final takes that mark off, for a failure that comes after input was sent: input is never repeated.
func Final(err error) error {
	if waiting, ok := errors.AsType[notYet](err); ok {
		return waiting.error
	}
	if Replaced(err) {
		return fault.Failed("page_replaced", "the page was replaced meanwhile").WithHint("tabwire snapshot")
	}
	return err
}

// Retry is the one retry loop. It repeats attempt while that fails with NotYet or meets a navigation, and when the
// page's patience is used up it returns the last reason.
func (p *Page) Retry(ctx context.Context, attempt func() error) error {
	giveUp := earliest(time.Now().Add(p.Patience), p.Deadline)
	const firstPause, longestPause = 5 * time.Millisecond, 50 * time.Millisecond
	var reason error
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		started := time.Now()
		err := attempt()
		_, waiting := errors.AsType[notYet](err)
		// A page that keeps navigating is not stuck, though the deadline cuts a read of it short in the same way.
		if p.action == nil && Replaced(reason) && fault.Is(err, "no_answer") && time.Now().After(p.Deadline) {
			return Final(reason)
		}
		if !waiting && !Replaced(err) {
			return err
		}
		if waiting || reason == nil {
			reason = err
		}
		left := time.Until(giveUp)
		if left <= 0 {
			return Final(reason)
		}
		// On a page where an attempt is slow, leave the page at least as much time for its own work.
		select {
		case <-time.After(min(max(pause, time.Since(started)), left)):
		case <-ctx.Done():
			return cdp.Silent(ctx)
		}
	}
}
