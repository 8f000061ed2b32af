package playbook

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks/heal"
	"tabwire/playbooks/htmlreport"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/verdict"
)

// finish does what follows any run: the drift, the verdict, healing and the report.
func (r *replayRun) finish(ctx context.Context, failure error) (verb.Result, error) {
	drifted := replay.Report{Events: r.events}.Drifted()
	r.data.Drift.Events = r.events
	for _, event := range r.events {
		r.lines = append(r.lines, driftLine(event))
	}
	var afterwards error
	if r.Check && judgesPlaybook(failure) {
		last, err := verdict.Record(ctx, r.env.Home, r.book, verdict.Of(drifted, failure))
		r.data.checkData, afterwards = &checkData{Verdict: last.Verdict, CleanInARow: last.CleanInARow}, err
		r.lines = append(r.lines, checkLine(last))
	}
	// After a failure, a rematch may be the very thing that went wrong.
	if r.Heal && failure == nil {
		changes, err := heal.Apply(r.events)
		r.data.Healed, afterwards = changes, cmp.Or(afterwards, err)
		r.lines = append(r.lines, healLines(changes)...)
	}
	if failure = cmp.Or(failure, afterwards); failure == nil && r.Check && drifted {
		drift := fault.New("drift", "%s passed, but the page has changed since it was recorded", r.book.Name).
			WithHint("tabwire replay %s --heal    # writes the changes into it", quote.Shell(r.Playbook))
		if failure = drift; r.Heal {
			drift.Hint = "tabwire replay " + quote.Shell(r.Playbook) + " --check"
		}
	}
	r.data.Files, afterwards = writeEvidence(ctx, r.evidence, htmlreport.Report{Title: r.book.Name, Cases: r.cases}, &r.suite, failure)
	return verb.Result{Text: strings.Join(append(r.lines, r.data.Lines()...), "\n"), Data: r.data}, cmp.Or(failure, afterwards)
}

// judgesPlaybook is false for a missing browser or secret, or Ctrl-C, which say nothing about the playbook.
func judgesPlaybook(failure error) bool {
	return failure == nil || fault.From(failure).Exit == fault.ExitFailed || fault.From(failure).Exit == fault.ExitLoginNeeded
}

func driftLine(event replay.Event) string {
	line := fmt.Sprintf("drift at step %s: %s", event.Path, strings.TrimSpace(event.Selector+" "+strings.ReplaceAll(string(event.Kind), "_", " ")))
	if event.Kind == replay.Rematched {
		line += fmt.Sprintf(" to %s, score %.2f", event.Matched, event.Score)
	}
	return quote.Line(line + " (" + event.Reason + ")")
}

func checkLine(last verdict.LastCheck) string {
	if last.Verdict == verdict.Clean {
		return fmt.Sprintf("check: clean, %d in a row", last.CleanInARow)
	}
	return "check: " + string(last.Verdict)
}

func healLines(changes []heal.Change) (lines []string) {
	for _, change := range changes {
		line := fmt.Sprintf("healed %s:%d %s", change.File, change.Line, change.Selector)
		if change.Skipped != "" {
			line = fmt.Sprintf("did not heal %s:%d: %s", change.File, change.Line, change.Skipped)
		}
		lines = append(lines, quote.Line(strings.TrimSpace(line)))
	}
	return lines
}
