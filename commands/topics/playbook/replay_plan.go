package playbook

import (
	"context"
	"fmt"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/each"
	"tabwire/playbooks/replay"
)

func (r *replayRun) dryRun(given playbooks.Given) verb.Result {
	steps := replay.Plan(r.book, given)
	lines := append(planLines(steps), quote.Line(r.book.Name)+" is valid; nothing was run")
	return verb.Result{Text: strings.Join(lines, "\n"), Data: dryRunData{Name: r.book.Name, DryRun: true, Steps: &steps}}
}

func (r *replayRun) dryRunRows(ctx context.Context, jobs []each.Job) (verb.Result, error) {
	if r.Resume {
		if err := each.Recall(ctx, r.journaled(jobs), jobs); err != nil {
			return verb.Result{}, err
		}
	}
	var lines []string
	planned := make([]plannedRow, len(jobs))
	for i, job := range jobs {
		if job.DoneEarlier || (job.InDoubt && !r.RetryInDoubt) {
			left := job.Unstarted()
			planned[i] = plannedRow{Row: job.Row, Line: job.Line, Status: left.Status, Steps: []replay.Planned{}}
			lines = append(lines, rowLine(each.Result{Row: job.Row, Status: left.Status}))
			continue
		}
		steps := replay.Plan(r.book, job.Given)
		planned[i] = plannedRow{Row: job.Row, Line: job.Line, Steps: steps}
		lines = append(append(lines, fmt.Sprintf("row %d", job.Row)), planLines(steps)...)
	}
	lines = append(lines, quote.Line(r.book.Name)+" is valid for "+verb.Counted(len(jobs), "row")+"; nothing was run")
	return verb.Result{Text: strings.Join(lines, "\n"), Data: dryRunData{Name: r.book.Name, DryRun: true, Rows: planned}}, nil
}

func planLines(steps []replay.Planned) (lines []string) {
	for _, step := range steps {
		words := []string{strings.Repeat("  ", strings.Count(step.Path, ".")) + step.Path, step.Action}
		for _, key := range step.Keys {
			words = append(words, key.Name+"="+quote.Shell(key.Value))
		}
		if step.Note != "" {
			words = append(words, " # "+step.Note)
		}
		lines = append(lines, quote.Line(strings.Join(words, " ")))
	}
	return lines
}
