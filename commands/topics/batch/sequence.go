package batch

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"tabwire/commands/dispatch"
	"tabwire/commands/output"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs/view"
)

const failedStepsListed = 20

// sequence runs the steps of a batch or a pipe, and keeps the page view for the end.
type sequence struct {
	env       *verb.Env
	keepGoing bool
	planned   int // 0 for a pipe, which cannot know

	ran      int
	failed   []int
	first    step // the first that failed
	deferred *deferredView
	// answered says that the last step gave what it was asked for.
	answered bool
	said     map[view.Ref]view.Control // each control as a step last described it
	// heading is where a step last said that the tab is, unless a view or a long answer has followed. The view need not repeat it.
	heading string
}

// step runs one command, unless invalid says why it cannot be run.
func (s *sequence) step(ctx context.Context, call verb.Invocation, invalid error) step {
	s.ran++
	result, err := verb.Result{}, invalid
	if err == nil {
		call.DeferView = s.deferView
		result, err = dispatch.Run(ctx, s.env.Process, call)
	}
	err = withQuotingHint(err)
	s.answered = err == nil && call.Verb.Answers
	shown := result.Report.View != nil
	done := step{Envelope: output.EnvelopeOf(result, err), Number: s.ran, said: result.Text, ownLines: result.OwnLines}
	if shown || (!result.OwnLines && strings.Contains(result.Text, "\n")) {
		s.heading = ""
	} else if at := result.Report.Location; at != nil {
		s.heading = at.Heading()
	}
	if call.Verb != nil {
		done.Verb = call.Verb.Name
	}
	if s.said == nil {
		s.said = map[view.Ref]view.Control{}
	}
	for _, control := range result.Described {
		s.said[control.Ref] = control
	}
	if shown && s.deferred != nil {
		s.deferred.whole, s.deferred.shown = false, true
	}
	if err != nil {
		if s.failed = append(s.failed, s.ran); len(s.failed) == 1 {
			s.first = done
		}
	}
	return done
}

// withQuotingHint explains the commonest reason why a script that works as a command fails as a step.
func withQuotingHint(err error) error {
	if failure := fault.From(err); fault.Is(err, "script_error") && (strings.Contains(failure.Message, "SyntaxError") || strings.Contains(failure.Message, "ReferenceError")) {
		return failure.WithHint(`a step loses its quotes as in a shell, so quote the whole script: eval "f('a')"; it may have done part of its work`)
	}
	return err
}

func (s *sequence) over(ctx context.Context) bool {
	return ctx.Err() != nil || (len(s.failed) > 0 && !s.keepGoing)
}

// exitError is the error of the whole sequence: that of the first step to fail, and which steps ran.
func (s *sequence) exitError(ctx context.Context) error {
	var failure *fault.Error
	switch {
	case ctx.Err() != nil && (s.keepGoing || len(s.failed) == 0):
		return fault.Reworded(ctx.Err(), "", fmt.Sprintf(" after %d steps", s.ran))
	case len(s.failed) == 0:
		return nil
	case s.keepGoing:
		failure = fault.Reworded(s.first.Error, fmt.Sprintf("%d of %d steps failed (%s); step %d: ", len(s.failed), s.ran, numbers(s.failed), s.first.Number), "")
	default:
		failure = fault.Reworded(s.first.Error, fmt.Sprintf("step %d: ", s.ran), s.progress())
	}
	// These two statuses promise that nothing was done, and that everything passed.
	if (failure.Exit == fault.ExitUsage && s.ran > 1) || failure.Exit == fault.ExitDrift {
		failure.Exit = fault.ExitFailed
	}
	return failure
}

func (s *sequence) progress() (said string) {
	if s.ran > 1 {
		said = "; " + stepRange(1, s.ran-1) + " ran"
	}
	if s.planned > s.ran {
		said += "; " + stepRange(s.ran+1, s.planned) + " did not run"
	}
	return said
}

func stepRange(first, last int) string {
	if first == last {
		return "step " + strconv.Itoa(first)
	}
	return fmt.Sprintf("steps %d to %d", first, last)
}

func numbers(list []int) string {
	var words []string
	for _, number := range list[:min(len(list), failedStepsListed)] {
		words = append(words, strconv.Itoa(number))
	}
	if len(list) > failedStepsListed {
		words = append(words, "…")
	}
	return strings.Join(words, ", ")
}
