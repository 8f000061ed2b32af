package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// Runner runs playbooks.
type Runner struct {
	Executor Executor
	Secrets  *Secrets
	// OnStep, if set, is called as each step ends.
	OnStep         func(StepResult)
	CompareOutline bool
	Range          Range
	// PageErrors, if set, returns what has gone wrong in the pages since it was last called. Strict fails a step on that.
	PageErrors func() PageErrors
	Strict     bool
}

// Range is the top-level steps to run, counted from 1. Zero leaves an end open.
type Range struct{ From, To int }

func (r Range) has(step int) bool { return step >= r.From && (r.To == 0 || step <= r.To) }

// Run carries a playbook out. The report is valid even when there is an error.
func (r Runner) Run(ctx context.Context, book *playbooks.Playbook, given playbooks.Given) (Report, error) {
	current := &run{Runner: r, seen: map[eventKey]bool{}, memory: memory{sizes: map[*activation]map[string]int{}}}
	current.report = Report{Counts: map[Status]int{}, Outputs: map[string]json.RawMessage{}, Events: []Event{}}
	if err := book.CheckGiven(given); err != nil {
		return current.report, err
	}
	if err := r.Secrets.Prepare(ctx, book, given); err != nil {
		return current.report, err
	}
	scope := vars.Scope{}
	for name, value := range given {
		scope[name] = vars.Binding{Value: value}
	}
	active, err := current.activate(ctx, book, scope, &activation{})
	if err != nil {
		return current.report, r.Secrets.explain(err, "")
	}
	top := place{activation: active, keepGoing: book.KeepGoing}
	err = cmp.Or(current.steps(ctx, top, book.Steps), current.firstFailure)
	// Whoever stops early wants to see the page as it is there, and to go on from it.
	if r.Range.has(len(book.Steps)) {
		err = cmp.Or(current.finally(ctx, top, err), current.firstFailure)
	}
	for name, output := range active.outputs {
		current.report.Outputs[name] = r.Secrets.maskedJSON(output.Value)
	}
	return current.report, err
}

type run struct {
	Runner

	report       Report
	firstFailure error
	seen         map[eventKey]bool
	memory       memory
}

// eventKey makes the same drift in every round of a loop one event.
type eventKey struct {
	step    *playbooks.Step
	kind    DriftKind
	matched string
}

// place is what a step inherits from those around it.
type place struct {
	*activation

	top            int
	path           string
	session, frame string
	keepGoing      bool
	// forgiven says that an enclosing step is optional or will be retried; renewable that one has on_auth_required.
	forgiven, renewable bool
	// round, if set, collects the outputs of this round of a loop.
	round vars.Scope
}

func (r *run) steps(ctx context.Context, outer place, steps []*playbooks.Step) error {
	for i, step := range steps {
		at := outer
		switch {
		case at.path != "":
			at.path += "." + strconv.Itoa(i+1)
		case r.Range.has(i + 1):
			at.top, at.path = i+1, strconv.Itoa(i+1)
		default:
			continue
		}
		if step.KeepGoing != nil {
			at.keepGoing = *step.KeepGoing
		}
		err := r.step(ctx, at, step)
		if err != nil && (!at.keepGoing || at.excuses(err) || ctx.Err() != nil || endsRun(err)) {
			return err
		}
	}
	return nil
}

func (r *run) step(ctx context.Context, at place, step *playbooks.Step) error {
	started, failuresBefore := time.Now(), r.report.Counts[Failed]
	result := StepResult{StepID: at.id(step), Action: step.Action, Status: Passed, Note: step.Note, Source: step}
	outcome, err := r.ifDue(ctx, at, step, &result)
	if err != nil && errors.Is(ctx.Err(), context.Canceled) && !isReported(err) {
		err = ctx.Err()
	}
	if strict := r.notePageErrors(&result); err == nil {
		err = strict
	}
	result.Summary = r.Secrets.Redactor.Redact(outcome.Summary)
	result.Millis = float64(time.Since(started).Microseconds()) / 1000
	r.addDrift(at, step, outcome.Drift, err)
	if err != nil {
		return r.fail(ctx, at, step, result, err)
	}
	if step.Output != "" && result.Status == Passed {
		result.Value = r.Secrets.maskedJSON(outcome.Value)
	}
	if r.report.Counts[Failed] == failuresBefore { // A block that went on after a failure did not pass.
		r.record(result)
	}
	return nil
}

func (r *run) record(result StepResult) {
	r.report.Counts[result.Status]++
	if r.OnStep != nil {
		r.OnStep(result)
	}
}

func (r *run) addDrift(at place, step *playbooks.Step, drifts []Drift, failure error) {
	for _, drift := range drifts {
		if key := (eventKey{step, drift.Kind, drift.Matched}); !r.seen[key] {
			r.seen[key] = true
			if failure != nil {
				drift.Repair = nil
			}
			event := Event{StepID: at.id(step), Drift: r.Secrets.maskedDrift(drift), Book: at.book, Source: step}
			r.report.Events = append(r.report.Events, event)
		}
	}
}

func (p place) id(step *playbooks.Step) StepID {
	return StepID{Step: p.top, Path: p.path, File: step.At.File, Line: step.At.Line}
}
