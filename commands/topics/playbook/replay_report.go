package playbook

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/each"
	"tabwire/playbooks/heal"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/verdict"
)

func stepLine(step replay.StepResult, book *playbooks.Playbook) string {
	line := fmt.Sprintf("%s %s %s", step.Path, step.Status, step.Action)
	switch {
	case step.Status == replay.Failed && step.File == book.Path:
		line += fmt.Sprintf(" (line %d): %s", step.Line, step.Error.Message)
	case step.Status == replay.Failed:
		line += fmt.Sprintf(" (%s:%d): %s", step.File, step.Line, step.Error.Message)
	case step.Error != nil:
		line += ": " + step.Error.Message
	case step.Summary != "":
		line += ": " + step.Summary
	}
	if step.Tries > 0 {
		line += fmt.Sprintf(" (%d tries)", step.Tries)
	}
	if step.Note != "" {
		line += "  # " + step.Note
	}
	return quote.Line(line)
}

func outputLines(outputs map[string]json.RawMessage) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		lines = append(lines, quote.Line(name+" = "+string(outputs[name])))
	}
	return lines
}

func passedLine(book *playbooks.Playbook, report replay.Report) string {
	counts := []string{verb.Counted(report.Counts[replay.Passed], "step")}
	for _, status := range []replay.Status{replay.Skipped, replay.Ignored} {
		if count := report.Counts[status]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, status))
		}
	}
	return quote.Line(book.Name) + " passed: " + strings.Join(counts, ", ")
}

func driftLine(event replay.Event) string {
	line := fmt.Sprintf("drift at step %s: %s", event.Path, strings.TrimSpace(event.Selector+" "+strings.ReplaceAll(string(event.Kind), "_", " ")))
	if event.Kind == replay.Rematched {
		line += fmt.Sprintf(" to %s, score %.2f", event.Matched, event.Score)
	}
	return quote.Line(line + " (" + event.Reason + ")")
}

func standingLine(standing verdict.Standing) string {
	if standing.Verdict == verdict.Clean {
		return fmt.Sprintf("check: clean, %d in a row", standing.CleanInARow)
	}
	return "check: " + string(standing.Verdict)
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

// problemsOf lists what is wrong with a playbook. The error itself names the first problem.
func problemsOf(err error) verb.Result {
	invalid, ok := errors.AsType[*playbooks.InvalidError](err)
	if !ok {
		return verb.Result{}
	}
	var lines []string
	for _, problem := range invalid.Problems {
		lines = append(lines, quote.Line(fmt.Sprintf("%s: %s (%s)", problem.Position, problem.Message, problem.Hint)))
	}
	if len(lines) == 1 {
		lines = nil
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: verb.Data{"problems": invalid.Problems}}
}

// noteUnused warns of names that may be mistyped, and so would leave a default in force.
func noteUnused(env *verb.Env, path string, names []string) {
	if len(names) > 0 {
		fmt.Fprintln(env.Err, quote.Line(quote.Clip("note: the playbook does not use these from "+path+": "+strings.Join(names, ", "), 300)))
	}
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

func (r *replayRun) dryRun(given playbooks.Given) verb.Result {
	steps := replay.Plan(r.book, given)
	lines := append(planLines(steps), quote.Line(r.book.Name)+" is valid; nothing was run")
	return verb.Result{Text: strings.Join(lines, "\n"), Data: verb.Data{"name": r.book.Name, "dry_run": true, "steps": steps}}
}

func (r *replayRun) dryRunRows(jobs []each.Job) verb.Result {
	var lines []string
	planned := make([]verb.Data, len(jobs))
	for i, job := range jobs {
		steps := replay.Plan(r.book, job.Given)
		planned[i] = verb.Data{"row": job.Row, "line": job.Line, "steps": steps}
		lines = append(append(lines, fmt.Sprintf("row %d", job.Row)), planLines(steps)...)
	}
	lines = append(lines, quote.Line(r.book.Name)+" is valid for "+verb.Counted(len(jobs), "row")+"; nothing was run")
	return verb.Result{Text: strings.Join(lines, "\n"), Data: verb.Data{"name": r.book.Name, "dry_run": true, "rows": planned}}
}

func (r *replayRun) writeReport(failure error) error {
	r.suite.End(failure)
	document, err := r.suite.XML()
	if err != nil {
		return err
	}
	path := filepath.Join(r.Report, "junit.xml")
	r.data["report"] = path
	return home.Write(path, document)
}
