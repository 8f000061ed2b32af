package playbook

import (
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

func rowLine(row each.Result) string {
	line := fmt.Sprintf("row %d %s", row.Row, strings.ReplaceAll(string(row.Status), "_", " "))
	if row.Status == each.Failed {
		return line + ": " + quote.Line(row.Error.Message)
	}
	return strings.Join(append([]string{line}, outputLines(row.Outputs)...), " · ")
}
