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

// Failed says that an action, check or playbook did not succeed.
func Failed(code, format string, args ...any) *Error {
	return build(ExitFailed, code, fmt.Errorf(format, args...))
}

// Usage says that the command or a file is invalid, and that nothing was done.
func Usage(code, format string, args ...any) *Error {
	return build(ExitUsage, code, fmt.Errorf(format, args...))
}

// Unreachable says that the browser or tab is missing, ambiguous or silent.
func Unreachable(code, format string, args ...any) *Error {
	return build(ExitUnreachable, code, fmt.Errorf(format, args...))
}

// LoginNeeded says that the work can go on only after a login.
func LoginNeeded(format string, args ...any) *Error {
	return build(ExitLoginNeeded, "auth_required", fmt.Errorf(format, args...))
}

// Newer refuses a stored file that a later tabwire wrote.
func Newer(label string) *Error {
	return Usage("newer_format", "%s was written by a newer tabwire", label).WithHint("upgrade tabwire")
}

func build(exit int, code string, cause error) *Error {
	return &Error{Code: code, Message: cause.Error(), Exit: exit, cause: cause}
}

// From gives any error a code and an exit status.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) {
		return build(ExitInterrupted, "interrupted", errors.New("interrupted"))
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return Failed("timeout", "the deadline passed: %w", err).WithHint("allow more time with --timeout")
	}
	return build(ExitFailed, "failed", err)
}

// Is reports whether err carries one of the codes.
func Is(err error, codes ...string) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, known.Code)
}

// EmptyChoice is the error for a flag or key that picks a browser, a tab or a frame, and was given no text.
func EmptyChoice(name string) *Error {
	return Usage("bad_usage", "%s is empty, so nothing was done", name).WithHint("check the variable that was to fill it, or leave it out")
}
