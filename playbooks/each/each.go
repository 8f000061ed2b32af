// Package each runs a playbook once per row, several at a time, and remembers which rows are done or may have acted.
package each

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"tabwire/internal/fault"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/workers"
)

// Status is how far a row got.
type Status string

// The ways in which a row ends.
const (
	Done        Status = "ok"
	DoneEarlier Status = "done_earlier"
	Failed      Status = "failed"
	// Interrupted rows have run some of their steps.
	Interrupted Status = "interrupted"
	// InDoubt rows were left out, since an earlier run may have acted on them.
	InDoubt Status = "in_doubt"
	NotRun  Status = "not_run"
)

// Result is one row's outcome.
type Result struct {
	Row    int    `json:"row"` // from 1, not counting the header
	Line   int    `json:"line"`
	Status Status `json:"status"`
	// InDoubt says that the row is not done, but may have acted in this run or an earlier one.
	InDoubt    bool                       `json:"in_doubt,omitempty"`
	Millis     int64                      `json:"ms"`
	Outputs    map[string]json.RawMessage `json:"outputs,omitempty"`
	Error      *fault.Error               `json:"error,omitempty"`
	Drift      []replay.Event             `json:"drift,omitempty"`
	PageErrors []replay.StepErrors        `json:"page_errors,omitempty"`
}

func (r Result) isDone() bool { return r.Status == Done || r.Status == DoneEarlier }

// Attempt is one run of a job, as its runner reports on it.
type Attempt struct {
	Job
	// BeforeActing is to be called before each step that may change something. If it fails, the step must not run.
	BeforeActing func() error
	// Acted is for the runner to set, unless it knows that no step changed anything.
	Acted bool
}

// Batch is the runs of one playbook.
type Batch struct {
	Jobs     []Job
	Parallel int
	// KeepGoing starts further rows after one has failed.
	KeepGoing bool
	// RetryInDoubt runs the rows that are in doubt too.
	RetryInDoubt bool
	Journal      *Journal
	// Ready, if set, gets a worker its browser before each row.
	Ready func(ctx context.Context, worker int) error
	// Run runs a job. Calls for one worker, which counts from 0, never overlap.
	Run func(ctx context.Context, worker int, attempt *Attempt) (replay.Report, error)
	// OnResult gets the results in input order, and OnProgress the number of rows that have ended. Calls never overlap.
	OnResult   func(Result)
	OnProgress func(ended int)
}

// Execute returns one result per job, in input order, and an error unless all are done.
// After a failure, rows that have begun are finished: half a row is worse than a whole one.
func (b Batch) Execute(ctx context.Context) ([]Result, error) {
	results, lost := workers.Pool[Result]{
		Jobs: len(b.Jobs), Workers: b.Parallel, Ready: b.Ready, OnResult: b.OnResult, OnProgress: b.OnProgress,
		Unstarted: func(job int) Result { return b.Jobs[job].Unstarted() },
		Run: func(ctx context.Context, worker, job int) (Result, bool) {
			result := b.runJob(ctx, worker, b.Jobs[job])
			// A lost browser or login would fail every further row, and without the journal they could not be resumed.
			failed := result.Error != nil && (!b.KeepGoing || result.Error.Exit != fault.ExitFailed)
			return result, failed || b.Journal.err() != nil
		},
	}.Execute(ctx)
	if allDone(results) {
		_ = b.Journal.append(entry{Event: runCompleted}) // err has it.
		lost = nil
	}
	return results, summarize(ctx, results, cmp.Or(b.Journal.err(), lost))
}

func (b Batch) runJob(ctx context.Context, worker int, job Job) Result {
	result := job.Unstarted()
	if job.DoneEarlier || (job.InDoubt && !b.RetryInDoubt) {
		return result
	}
	started, marked := time.Now(), false
	attempt := &Attempt{Job: job, BeforeActing: func() (err error) {
		if !marked {
			err = b.Journal.markActing(job)
			marked = err == nil
		}
		return err
	}}
	report, err := b.Run(ctx, worker, attempt)
	result.Status, result.Outputs, result.Drift, result.PageErrors = Done, report.Outputs, report.Events, report.PageErrors
	result.Millis, result.InDoubt = time.Since(started).Milliseconds(), err != nil && (job.InDoubt || attempt.Acted)
	if err == nil {
		b.Journal.markDone(context.WithoutCancel(ctx), job, result.Outputs)
		return result
	}
	if result.Status, result.Error = Failed, fault.From(err); result.Error.Exit == fault.ExitInterrupted {
		result.Status = Interrupted
	}
	if marked && !result.InDoubt {
		_ = b.Journal.append(job.entry(rowUntouched)) // err has it.
	}
	return result
}

// Unstarted is the result of a job that this run leaves out.
func (job Job) Unstarted() Result {
	result := Result{Row: job.Row, Line: job.Line, Status: NotRun}
	switch {
	case job.DoneEarlier:
		result.Status, result.Outputs = DoneEarlier, job.outputs
	case job.InDoubt:
		result.Status, result.InDoubt = InDoubt, true
	}
	return result
}
