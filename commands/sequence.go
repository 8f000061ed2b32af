package commands

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/view"
)

const failedStepsListed = 20

// sequence runs the steps of a batch or a pipe, and keeps the page view for the end.
type sequence struct {
	env       *Env
	keepGoing bool
	planned   int // 0 for a pipe, which cannot know

	ran    int
	failed []int
	first  step // the first that failed
	owed   *owedView
	said   map[view.Ref]view.Control // each control as a step last described it
}

// step is a command's outcome. It names only the verb, since the arguments may hold a password.
type step struct {
	envelope
	Number int    `json:"step"`
	Verb   string `json:"verb,omitempty"`
	said   string
}

// step runs one command, unless refusal says why it cannot be run.
func (s *sequence) step(ctx context.Context, call Invocation, refusal error) step {
	s.ran++
	result, err := Result{}, refusal
	if err == nil {
		call.DeferView = s.owe
		result, err = s.env.Execute(ctx, call)
	}
	done := step{envelope: envelopeOf(result, err), Number: s.ran, said: result.Text}
	if call.Verb != nil {
		done.Verb = call.Verb.Name
	}
	if s.said == nil {
		s.said = map[view.Ref]view.Control{}
	}
	for _, control := range result.said {
		s.said[control.Ref] = control
	}
	if _, shown := result.Data["view"]; shown && s.owed != nil {
		s.owed.whole, s.owed.shown = false, true
	}
	if err != nil {
		if s.failed = append(s.failed, s.ran); len(s.failed) == 1 {
			s.first = done
		}
	}
	return done
}

func (s *sequence) over(ctx context.Context) bool {
	return ctx.Err() != nil || (len(s.failed) > 0 && !s.keepGoing)
}

// text is the step's output under its number. The error that ends a sequence is left for stderr.
func (s step) text(withError bool) string {
	said := s.said
	switch {
	case s.Error != nil && withError:
		said = strings.TrimSpace(said + "\n" + quote.Block(errorText(s.Error)))
	case s.Error != nil && said == "":
		said = s.Verb + " failed"
	case said == "":
		said = "ok"
	}
	return fmt.Sprintf("[%d] %s", s.Number, strings.TrimPrefix(said, " "))
}

// verdict is the error of the whole sequence: that of the first step to fail, and which steps ran.
func (s *sequence) verdict(ctx context.Context) error {
	var failure *fault.Error
	switch {
	case ctx.Err() != nil && (s.keepGoing || len(s.failed) == 0):
		return reworded(ctx.Err(), "", fmt.Sprintf(" after %d steps", s.ran))
	case len(s.failed) == 0:
		return nil
	case s.keepGoing:
		failure = reworded(s.first.Error, fmt.Sprintf("%d of %d steps failed (%s); step %d: ", len(s.failed), s.ran, numbers(s.failed), s.first.Number), "")
	default:
		failure = reworded(s.first.Error, fmt.Sprintf("step %d: ", s.ran), s.progress())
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

// failedAnswer is a pipe's last line: the step that failed, with the view.
func (s *sequence) failedAnswer(ctx context.Context, done step) (Result, error) {
	if seen := s.view(ctx).Data; len(seen) > 0 {
		maps.Copy(seen, done.Data)
		done.Data = seen
	}
	_ = s.env.printJSON(done) // the exit status says that it failed, whether or not this is read
	return Result{Printed: true}, s.verdict(ctx)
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

// reworded puts words around an error's message, and keeps its code, hint and status.
func reworded(err error, before, after string) *fault.Error {
	failure := *fault.From(err)
	failure.Message = before + failure.Message + after
	return &failure
}

// owedView is the view that the steps put off: that of the tab last acted on. It runs as a command of its own.
type owedView struct {
	options Options
	page    *refs.Page
	whole   bool // a step navigated, so changes would say little
	shown   bool // a later step printed a view itself
	said    map[view.Ref]view.Control
}

func (s *sequence) owe(step *Env, navigated bool) {
	options := step.Options
	options.Target, options.Match, options.Timeout = step.page.Tab.ID, "", s.env.Options.Timeout
	if step.page.Scope() == step.page.Main() {
		options.Frame = ""
	}
	navigated = navigated || (s.owed != nil && s.owed.page == step.page && s.owed.whole)
	s.owed = &owedView{options: options, page: step.page, whole: navigated}
}

func (s *sequence) view(ctx context.Context) Result {
	stuck := s.first.Error != nil && s.first.Number == s.ran && s.first.Error.Code == "no_answer"
	if s.owed == nil || s.owed.page.Tab.Err() != nil || stuck || ctx.Err() != nil {
		return Result{Data: Data{}}
	}
	s.owed.said = s.said
	result, err := s.env.Execute(ctx, Invocation{Verb: Lookup("snapshot"), Command: s.owed, Options: s.owed.options})
	if err != nil {
		failed := newReport(Deed{}, refs.Outcome{})
		failed.show(nil, err)
		result = failed.result()
	}
	if s.owed.shown && result.Data["changed"] == false {
		return Result{Data: Data{}}
	}
	return result
}

func (v *owedView) Run(ctx context.Context, env *Env) (Result, error) {
	page, err := env.Page(ctx)
	if err != nil {
		return Result{}, err
	}
	seen := newReport(Deed{Described: slices.Collect(maps.Values(v.said))}, refs.Outcome{})
	seen.show(page.Look(ctx, refs.Looking{Changes: !v.whole, AfterAction: true, Budget: refs.DefaultBudget}))
	return seen.result(), nil
}
