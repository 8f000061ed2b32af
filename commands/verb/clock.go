package verb

import (
	"context"
	"time"

	"tabwire/internal/waits"
)

// The times that hold without --timeout.
const (
	ElementTimeout = waits.Element
	LongTimeout    = 30 * time.Second
	PersonTimeout  = 10 * time.Minute
	// approvalTimeout is added while a person has yet to press Allow.
	approvalTimeout = 2 * time.Minute
)

// Clock says how long a verb may take without --timeout.
type Clock int

const (
	// ElementClock gives an element 5s to become ready, and the whole command 30s.
	ElementClock Clock = iota
	// LongClock gives 30s to both: for navigation, waits and downloads.
	LongClock
	// OwnClock sets no deadline: the verb runs others, or waits for a person, and keeps its own time.
	OwnClock
)

// StartClock sets the command's deadline from now. Dispatch does so for all but a verb with its own clock.
func (e *Env) StartClock(ctx context.Context, clock Clock) (context.Context, context.CancelFunc) {
	total := LongTimeout
	if e.ElementTimeout = ElementTimeout; clock != ElementClock {
		e.ElementTimeout = LongTimeout
	}
	if given := time.Duration(e.Options.Timeout); given > 0 {
		total, e.ElementTimeout = given, given
	} else if e.awaitsApproval = e.Pool.NeedsApproval(e.Options.Choice()); e.awaitsApproval {
		total += approvalTimeout
	}
	return e.Allow(ctx, total)
}

// Allow sets the command's deadline this long from now.
func (e *Env) Allow(ctx context.Context, total time.Duration) (context.Context, context.CancelFunc) {
	e.Deadline = time.Now().Add(total)
	if e.page != nil {
		e.page.ElementTimeout, e.page.Deadline = e.ElementTimeout, e.Deadline
	}
	return context.WithDeadline(ctx, e.Deadline.Add(waits.Grace))
}
