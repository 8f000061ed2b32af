package verb

import (
	"context"
	"strconv"
	"time"

	"tabwire/internal/fault"
)

// Clock says how long a verb may take without --timeout.
type Clock int

// How long a person gets, unless --timeout says otherwise.
const PersonTimeout = 10 * time.Minute

// WaitOnPerson sets the deadline of a wait for a person.
func (e *Env) WaitOnPerson(ctx context.Context) (context.Context, context.CancelFunc) {
	if e.Options.Timeout > 0 {
		return context.WithTimeout(ctx, time.Duration(e.Options.Timeout))
	}
	return context.WithTimeout(ctx, PersonTimeout)
}

// approvalTimeout is a command's time while a person has yet to press Allow.
const approvalTimeout = 2 * time.Minute

// briefly bounds calls that only a stuck tab is slow to answer.
func (e *Env) briefly(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, max(e.Patience, ElementTimeout))
}

const (
	ElementTimeout = 5 * time.Second
	LongTimeout    = 30 * time.Second
	// After the deadline, a command has this long to see where things stand and say so.
	reportGrace = time.Second
)

// StartClock sets the command's deadline from now. Execute does so for all but a verb with its own clock.
func (e *Env) StartClock(ctx context.Context, clock Clock) (context.Context, context.CancelFunc) {
	total := LongTimeout
	if e.Patience = ElementTimeout; clock != ElementClock {
		e.Patience = LongTimeout
	}
	if given := time.Duration(e.Options.Timeout); given > 0 {
		total, e.Patience = given, given
	} else if e.awaitsApproval = e.Pool.NeedsApproval(e.Options.Choice()); e.awaitsApproval {
		total += approvalTimeout
	}
	e.Deadline = time.Now().Add(total)
	if e.page != nil {
		e.page.Patience, e.page.Deadline = e.Patience, e.Deadline
	}
	return context.WithDeadline(ctx, e.Deadline.Add(reportGrace))
}

// Duration is a length of time that was typed with its unit.
type Duration time.Duration

// UnmarshalText refuses a bare number, since tools disagree on what it means.
func (d *Duration) UnmarshalText(text []byte) error {
	if _, err := strconv.ParseFloat(string(text), 64); err == nil && string(text) != "0" {
		return fault.Usage("bad_duration", "%s has no unit: it could be milliseconds or seconds", text).WithHint("write %sms or %ss", text, text)
	}
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed < 0 {
		return fault.Usage("bad_duration", "%q is not a length of time", text).WithHint("write it as in 500ms, 5s or 2m")
	}
	// Zero stands for "not given", so a typed zero becomes the shortest time there is.
	*d = Duration(max(parsed, 1))
	return nil
}

const (
	// ElementClock gives an element 5s to become ready, and the whole command 30s.
	ElementClock Clock = iota
	// LongClock gives 30s to both: for navigation, waits and downloads.
	LongClock
	// OwnClock sets no deadline: the verb runs others, or waits for a person, and keeps its own time.
	OwnClock
)
