package playbook

import (
	"cmp"
	"context"
	"fmt"

	"tabwire/commands/player"
	"tabwire/playbooks/each"
	"tabwire/playbooks/htmlreport"
	"tabwire/playbooks/replay"
)

// rowRunners gives each row its tabs: those of its worker, or with --isolated its own.
type rowRunners struct {
	run       *replayRun
	workers   *player.Workers
	executors []*player.Executor // by worker, from its first row on
}

func (r *rowRunners) runRow(ctx context.Context, worker int, row *each.Attempt) (replay.Report, error) {
	executor := r.executors[worker]
	switch {
	case r.run.Isolated:
		tabs, err := player.IsolatedTabs(ctx, r.workers.Env(worker))
		if err != nil {
			return replay.Report{}, err
		}
		// A row that is done must be recorded as done, and what is left here goes with the connection or with age.
		defer func() { _ = tabs.Close(ctx) }()
		executor = player.NewExecutor(tabs)
	case executor == nil:
		executor = player.NewExecutor(player.WorkerTabs(r.workers.Env(worker)))
		r.executors[worker] = executor
	}
	executor.BeforeActing, executor.Acted = row.BeforeActing, false
	play, picture := r.run.play(row.Row-1, rowName(row.Row), row.Given), fmt.Sprintf("row-%d.png", row.Row)
	player.RemoveFailureShot(r.run.Report, picture)
	play.OnFailure = func(failure error) { executor.FailureShot(ctx, failure, r.run.Report, picture) }
	report, err := executor.Play(ctx, play)
	row.Acted = executor.Acted
	executor.EndRow(err != nil)
	return report, err
}

func (r *rowRunners) close(ctx context.Context) (failure error) {
	for _, executor := range r.executors {
		if executor != nil {
			failure = cmp.Or(failure, executor.Close(ctx))
		}
	}
	return failure
}

func rowName(row int) string { return fmt.Sprintf("row %d", row) }

func rowCase(row each.Result) htmlreport.Case {
	shown := htmlreport.Case{Name: rowName(row.Row), File: fmt.Sprintf("line %d", row.Line), Status: htmlreport.Passed}
	switch {
	case row.Error != nil:
		shown.Status, shown.Note = caseStatus(row.Error), row.Error.Message
	case row.Status == each.DoneEarlier:
		shown.Note = "An earlier run did this row."
	case row.Status != each.Done:
		shown.Status = htmlreport.NotRun
	}
	if row.InDoubt {
		shown.Note = "In doubt: it may have acted on the site. " + shown.Note
	}
	return shown
}
