package playbook

import (
	"cmp"
	"context"

	"tabwire/commands/output"
	"tabwire/commands/player"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/htmlreport"
	"tabwire/playbooks/replay"
)

// play is a run of the playbook. Its number, from 0, is its case's in the report.
func (r *replayRun) play(number int, title string, given playbooks.Given) player.Play {
	return player.Play{
		Runner: replay.Runner{Secrets: r.secrets, CompareOutline: r.Check || r.Heal, Strict: r.Strict, Range: r.stepRange()},
		Book:   r.book, Given: given, State: r.state(), Evidence: r.evidence.NewRun(number, title),
	}
}

func (r *replayRun) once(ctx context.Context, given playbooks.Given) (failure error) {
	r.cases = []htmlreport.Case{{Name: r.book.Name, File: r.book.Path, Tags: r.book.Tags, Status: htmlreport.NotRun}}
	const picture = "failure.png"
	player.RemoveFailureShot(r.Report, picture)
	// A missing secret is found before a browser is started for nothing.
	if err := r.secrets.Prepare(ctx, r.book, given); err != nil {
		return err
	}
	open := player.NewTabs
	if r.Isolated {
		open = player.IsolatedTabs
	}
	tabs, err := open(ctx, r.env)
	if err != nil {
		return err
	}
	defer func() { failure = cmp.Or(failure, tabs.Close(ctx)) }()
	executor, play := player.NewExecutor(tabs), r.play(0, r.book.Name, given)
	r.data.runData = &runData{Steps: []replay.StepResult{}}
	var writeErr error
	play.OnStep = func(step replay.StepResult) { writeErr = cmp.Or(writeErr, r.tell(step)) }
	play.OnFailure = func(failure error) {
		r.data.Page, r.data.Screenshot = executor.FailedPage(ctx, failure), executor.FailureShot(ctx, failure, r.Report, picture)
	}
	report, err := executor.Play(ctx, play)
	r.events, r.data.Outputs, r.cases[0].Status = report.Events, report.Outputs, caseStatus(err)
	if r.lines = outputLines(report.Outputs); err == nil {
		r.lines = append(r.lines, r.passedLine(report))
	}
	if r.data.Page != "" {
		r.lines = append(r.lines, r.data.Page)
	}
	if r.data.Screenshot != "" {
		r.lines = append(r.lines, "screenshot: "+quote.Line(r.data.Screenshot))
	}
	return cmp.Or(err, writeErr)
}

// tell prints a step that has ended, or keeps it for the end.
func (r *replayRun) tell(step replay.StepResult) error {
	if r.Report != "" {
		r.suite.AddStep(step)
	}
	if r.env.Options.JSON {
		r.data.Steps = append(r.data.Steps, step)
		return nil
	}
	return output.To(r.env.Process).PrintText(stepLines(step, r.book), nil)
}
