package playbook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/each"
	"tabwire/playbooks/replay"
)

// stepLines puts a step's page errors below it, but for those that its own summary has.
func stepLines(step replay.StepResult, book *playbooks.Playbook) string {
	line := stepLine(step, book)
	rest := slices.DeleteFunc(step.Lines(), func(each string) bool { return strings.Contains(line, each) })
	return strings.Join(append([]string{line}, indented(fewOf(rest))...), "\n")
}

// pageErrorLines is for a row or a test, whose steps are not printed. It says each error once.
func pageErrorLines(all []replay.StepErrors) (lines []string) {
	steps := map[string][]string{}
	for _, step := range all {
		for _, line := range step.Lines() {
			if steps[line] == nil {
				lines = append(lines, line)
			}
			steps[line] = append(steps[line], step.Path)
		}
	}
	for i, line := range lines {
		lines[i] = "at step " + strings.Join(slices.Compact(steps[line]), ", ") + ": " + line
	}
	return fewOf(lines)
}

func fewOf(lines []string) []string {
	const shown = 5
	if more := len(lines) - shown; more > 1 {
		return append(lines[:shown], fmt.Sprintf("and %d more; --json and --report list them", more))
	}
	return lines
}

func indented(lines []string) (shifted []string) {
	for _, line := range lines {
		shifted = append(shifted, "  "+line)
	}
	return shifted
}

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

func (r *replayRun) passedLine(report replay.Report) string {
	counts := []string{verb.Counted(report.Counts[replay.Passed], "step")}
	for _, status := range []replay.Status{replay.Skipped, replay.Ignored} {
		if count := report.Counts[status]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, status))
		}
	}
	if !r.isPartial() {
		return quote.Line(r.book.Name) + " passed: " + strings.Join(counts, ", ")
	}
	all := len(r.book.Steps)
	from, to := *cmp.Or(r.From, new(1)), *cmp.Or(r.To, &all)
	line := fmt.Sprintf("steps %d to %d of %d ran", from, to, all)
	if to < all && len(r.book.Finally) > 0 {
		line += ", and finally did not"
	}
	if to < all {
		line += fmt.Sprintf("; --from %d goes on", to+1)
	}
	return line
}

func rowLine(row each.Result) string {
	line := fmt.Sprintf("row %d %s", row.Row, strings.ReplaceAll(string(row.Status), "_", " "))
	if row.Status == each.Failed {
		return line + ": " + quote.Line(row.Error.Message)
	}
	return strings.Join(append([]string{line}, outputLines(row.Outputs)...), " · ")
}
