package suite

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/workers"
)

// Status is how a test ended.
type Status string

// The ways in which a test ends.
const (
	Passed Status = "passed"
	// Flaky tests passed after they had failed.
	Flaky       Status = "flaky"
	Failed      Status = "failed"
	Interrupted Status = "interrupted"
	NotRun      Status = "not_run"
)

// Attempt is one run of a test.
type Attempt struct {
	Error  *fault.Error `json:"error,omitempty"`
	Millis int64        `json:"ms"`
	// Wrote says that a step sent a write to the site, which a further attempt may send again.
	Wrote      bool                `json:"wrote"`
	PageErrors []replay.StepErrors `json:"page_errors,omitempty"`
	Drift      []replay.Event      `json:"drift,omitempty"`
	Steps      []replay.StepResult `json:"steps,omitempty"`
	// Page is the view of the page that it failed on.
	Page string `json:"page,omitempty"`

	// Unanswered says that a write may still take effect, so that it must not be sent again.
	Unanswered bool `json:"-"`
	// Halts says that it could not begin, for a reason that holds for every test.
	Halts bool `json:"-"`
}

// Result is a test's outcome. Its own keys are those of the last attempt, but for the time.
type Result struct {
	Name   string   `json:"name"`
	File   string   `json:"file"`
	Tags   []string `json:"tags,omitempty"`
	Status Status   `json:"status"`
	Attempt
	Attempts int `json:"attempts"`
	// Earlier are the attempts that failed before the last.
	Earlier []Attempt `json:"earlier_attempts,omitempty"`

	Book *playbooks.Playbook `json:"-"`
}

// Drifted reports whether the test passed only by a rematch, or on a page with another outline.
func (r Result) Drifted() bool { return r.Error == nil && replay.Report{Events: r.Drift}.Drifted() }

// Suite is tests that are ready to run.
type Suite struct {
	Tests            []Test
	Workers, Retries int
	// Ready, OnResult and OnProgress are as in workers.Pool.
	Ready      func(ctx context.Context, worker int) error
	OnResult   func(Result)
	OnProgress func(ended int)
	// Run makes one attempt. The tests count from 0.
	Run func(ctx context.Context, worker, test int) Attempt
}

// Execute returns a result for each test, in order. Its error says why some did not run; Verdict judges those that did.
func (s Suite) Execute(ctx context.Context) ([]Result, error) {
	var (
		halted error
		once   sync.Once
	)
	results, lost := workers.Pool[Result]{
		Jobs: len(s.Tests), Workers: s.Workers, Ready: s.Ready, OnResult: s.OnResult, OnProgress: s.OnProgress, Unstarted: s.unstarted,
		Run: func(ctx context.Context, worker, test int) (Result, bool) {
			result := s.runTest(ctx, worker, test)
			if result.Halts {
				once.Do(func() { halted = result.Error })
			}
			return result, result.Halts
		},
	}.Execute(ctx)
	if !slices.ContainsFunc(results, func(result Result) bool { return result.Status == NotRun || result.Status == Interrupted }) {
		return results, nil
	}
	return results, cmp.Or(ctx.Err(), halted, lost)
}

func (s Suite) unstarted(test int) Result {
	book := s.Tests[test].Book
	return Result{Name: book.Name, File: book.Path, Tags: book.Tags, Status: NotRun, Book: book}
}

func (s Suite) runTest(ctx context.Context, worker, test int) Result {
	result, started := s.unstarted(test), time.Now()
	for {
		began := time.Now()
		result.Attempt = s.Run(ctx, worker, test)
		result.Attempts, result.Millis = result.Attempts+1, time.Since(began).Milliseconds()
		if result.Error == nil || result.Attempts > s.Retries || result.Unanswered || result.Halts || ctx.Err() != nil {
			break
		}
		result.Earlier = append(result.Earlier, result.Attempt)
	}
	switch result.Millis = time.Since(started).Milliseconds(); {
	case result.Error == nil && result.Attempts > 1:
		result.Status = Flaky
	case result.Error == nil:
		result.Status = Passed
	case result.Error.Exit == fault.ExitInterrupted:
		result.Status = Interrupted
	case !result.Halts || result.Attempts > 1:
		result.Status = Failed
	}
	return result
}
