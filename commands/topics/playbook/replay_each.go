package playbook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"tabwire/commands/output"
	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/prompt"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/each"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/rows"
)

func (r *replayRun) eachRow(ctx context.Context, fromFile, fromFlags playbooks.Given) (verb.Result, error) {
	if r.Each == rows.Stdin && prompt.Interactive(r.env.In) {
		return verb.Result{}, fault.New("bad_usage", "--each - reads the rows from stdin, which is a terminal").WithHint("pipe them in, or name a file")
	}
	if err := r.checkOut(); err != nil {
		return verb.Result{}, err
	}
	source := rows.Source{Path: r.Each, In: r.env.In, Encoding: r.Encoding, Sheet: r.Sheet, HiddenRows: rows.HiddenRows(r.HiddenRows)}
	table, err := rows.Read(source, r.book.Inputs)
	if err != nil {
		return verb.Result{}, err
	}
	r.table = table
	warnUnused(r.env, rows.Name(r.Each), table.Unused())
	jobs, err := each.Jobs(r.book, each.Inputs{File: fromFile, RowsPath: rows.Name(r.Each), Rows: table.Rows, Unused: table.Unused(), Flags: fromFlags})
	if err != nil {
		return verb.Result{}, err
	}
	if r.DryRun {
		return r.dryRunRows(ctx, jobs)
	}
	// The video is encoded in a worker's browser, so they stay connected to the end.
	defer func() { r.workers.Close() }()
	return r.finish(ctx, r.runRows(ctx, jobs))
}

func (r *replayRun) runRows(ctx context.Context, jobs []each.Job) (failure error) {
	if err := r.secrets.Prepare(ctx, r.book, jobs[0].Given); err != nil {
		return err
	}
	tabs, err := player.NewTabs(ctx, r.env)
	if err != nil {
		return err
	}
	workers, err := player.NewWorkers(r.env, r.Parallel)
	if err != nil {
		return err
	}
	r.workers = workers
	run := r.journaled(jobs)
	journal, err := each.OpenJournal(ctx, run, jobs)
	if err != nil {
		return err
	}
	defer func() { failure = cmp.Or(failure, journal.Close()) }()
	out, err := r.startOut(jobs)
	if err != nil {
		return err
	}
	runners := &rowRunners{run: r, workers: workers, executors: make([]*player.Executor, workers.Count())}
	defer func() { failure = cmp.Or(failure, runners.close(ctx)) }()
	ready := workers.Ready
	if workers.Count() == 1 && !r.Isolated {
		executor := player.NewExecutor(tabs)
		if runners.executors[0], ready = executor, nil; r.Resume {
			executor.Resume(run.ID())
		}
		defer executor.MarkAbandoned(ctx, run.ID())
	}
	var writeErr error
	progress := output.NewStatusLine(r.env.Err)
	results, err := each.Batch{
		Jobs: jobs, Parallel: workers.Count(), KeepGoing: r.KeepGoing || r.book.KeepGoing, RetryInDoubt: r.RetryInDoubt, Journal: journal,
		OnProgress: func(ended int) { progress.Show(fmt.Sprintf("%d of %d rows", ended, len(jobs))) },
		Ready:      ready, Run: runners.runRow,
		OnResult: func(row each.Result) {
			r.suite.AddRow(row)
			r.cases = append(r.cases, rowCase(row))
			r.addEvents(row.Drift)
			if progress.Clear(); !r.env.Options.JSON && row.Status != each.NotRun {
				writeErr = cmp.Or(writeErr, output.To(r.env.Process).PrintText(strings.Join(append([]string{rowLine(row)}, indented(pageErrorLines(row.PageErrors))...), "\n"), nil))
			}
		},
	}.Execute(ctx)
	progress.Clear()
	if r.data.Rows = results; err == nil {
		r.lines = append(r.lines, fmt.Sprintf("%s: %s done", quote.Line(r.book.Name), verb.Counted(len(jobs), "row")))
	}
	return r.finishOut(out, results, cmp.Or(err, writeErr))
}

func (r *replayRun) journaled(jobs []each.Job) each.Run {
	run := each.Run{Home: r.env.Home, Book: r.book, RowsPath: r.Each, Sheet: r.table.Sheet, Resume: r.Resume, Restart: r.Restart}
	switch {
	case !player.MayAct(r.env.Table, r.book):
	case r.KeepGoing || r.book.KeepGoing:
		run.Unrecorded = len(jobs)
	default:
		run.Unrecorded = *cmp.Or(r.Parallel, new(1))
	}
	return run
}

// addEvents keeps one event for drift that every row meets.
func (r *replayRun) addEvents(events []replay.Event) {
	for _, event := range events {
		same := func(other replay.Event) bool {
			return other.Source == event.Source && other.Kind == event.Kind && other.Matched == event.Matched
		}
		if !slices.ContainsFunc(r.events, same) {
			r.events = append(r.events, event)
		}
	}
}
