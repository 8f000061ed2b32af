package replay

import (
	"context"
	"errors"
	"fmt"

	"tabwire/internal/fault"
	"tabwire/playbooks"
)

// reportedError is the failure of a step that has been reported, on its way out through the steps around it.
type reportedError struct {
	cause           *fault.Error
	ordinary, fatal bool
}

func (e reportedError) Error() string { return e.cause.Error() }

func (e reportedError) Unwrap() error { return e.cause }

type fatalError struct{ error }

func (e fatalError) Unwrap() error { return e.error }

// Fatal marks an executor's failure as the end of the run, whatever optional, retry or stop_on_failure say.
func Fatal(err error) error { return fatalError{err} }

// fail reports a step's failure, and returns the error that the steps around it must deal with.
func (r *run) fail(ctx context.Context, at place, step *playbooks.Step, result StepResult, err error) error {
	at.reset(step.Output)
	result.Status, result.Error = Failed, r.Secrets.explain(err, "")
	if step.Optional && isOrdinary(err) && ctx.Err() == nil {
		result.Status = Ignored
		r.record(result)
		return nil
	}
	if isReported(err) {
		return err
	}
	where := fmt.Sprintf("step %s (%s, %s:%d): ", at.path, step.Action, step.At.File, step.At.Line)
	failure := reportedError{cause: r.Secrets.explain(err, where), ordinary: isOrdinary(err), fatal: endsRun(err)}
	if failure.cause.Exit == fault.ExitUsage {
		failure.cause.Exit = fault.ExitFailed // Status 3 promises that nothing was done.
	}
	if at.excuses(err) {
		result.Status = Ignored
	} else if r.firstFailure == nil {
		r.firstFailure = failure
	}
	r.record(result)
	return failure
}

// excuses reports whether an enclosing step will deal with the error.
func (p place) excuses(err error) bool {
	return (p.forgiven && isOrdinary(err)) || (p.renewable && needsLogin(err))
}

// isOrdinary reports the failures that a page causes. A mistake in the playbook is not one, and nor is a lost
// browser or a missing login: trying again or looking away would only hide them. A write without an answer may have
// taken effect, and must not be sent twice.
func isOrdinary(err error) bool {
	if reported, ok := errors.AsType[reportedError](err); ok {
		return reported.ordinary
	}
	return fault.From(err).Exit == fault.ExitFailed && !endsRun(err) && !fault.Is(err, "write_unanswered")
}

// endsRun reports the failures after which no further step could work.
func endsRun(err error) bool {
	_, fatal := errors.AsType[fatalError](err)
	reported, _ := errors.AsType[reportedError](err)
	return fatal || reported.fatal || fault.From(err).Exit > fault.ExitUsage
}

func needsLogin(err error) bool { return err != nil && fault.From(err).Exit == fault.ExitLoginNeeded }

func isReported(err error) bool {
	_, reported := errors.AsType[reportedError](err)
	return reported
}
