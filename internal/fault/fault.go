// Package fault is the one error type that reaches users: a stable code, the cause, and the next step.
package fault

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// The exit statuses of the public contract.
const (
	ExitFailed      = 1
	ExitDrift       = 2
	ExitUsage       = 3
	ExitUnreachable = 4
	ExitLoginNeeded = 7
	ExitInterrupted = 130
)

// Error is a failure that a user or a script can act on.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
	Exit    int    `json:"-"`
	cause   error
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.cause }

// WithHint sets the next step, which is a command to run wherever there is one.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// New makes an error with a code from codes.txt, which has its exit status.
func New(code, format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: cause.Error(), Exit: exitOf(code), cause: cause}
}

// Newer refuses a stored file that a later tabwire wrote.
func Newer(label string) *Error {
	return New("newer_format", "%s was written by a newer tabwire", label).WithHint("upgrade tabwire")
}

// From gives any error a code and an exit status.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) {
		return New("interrupted", "interrupted")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return New("timeout", "the deadline passed: %w", err).WithHint("allow more time with --timeout")
	}
	return New("failed", "%w", err)
}

// Is reports whether err carries one of the codes.
func Is(err error, codes ...string) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, known.Code)
}

// EmptyChoice is the error for a flag or key that picks a browser, a tab or a frame, and was given no text.
func EmptyChoice(name string) *Error {
	return New("bad_usage", "%s is empty, so nothing was done", name).WithHint("check the variable that was to fill it, or leave it out")
}

// Reworded puts words around an error's message, and keeps its code, hint and status.
func Reworded(err error, before, after string) *Error {
	failure := *From(err)
	failure.Message = before + failure.Message + after
	return &failure
}
