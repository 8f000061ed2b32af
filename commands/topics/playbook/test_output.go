package playbook

import (
	"fmt"
	"strings"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/playbooks/htmlreport"
	"tabwire/playbooks/junit"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/suite"
)

func testLines(result suite.Result) []string {
	lines := []string{fmt.Sprintf("%s %s (%.1fs)", result.Status, quote.Line(result.File), float64(result.Millis)/1000)}
	return append(lines, indented(testDetails(result))...)
}

// testDetails says why each attempt failed, and what else the last one met.
func testDetails(result suite.Result) (lines []string) {
	for i, earlier := range result.Earlier {
		line := fmt.Sprintf("attempt %d: %s", i+1, quote.Line(earlier.Error.Message))
		if earlier.Wrote {
			line += "; it had written to the site"
		}
		if lines = append(lines, line); result.Status == suite.Flaky {
			lines = append(lines, indented(pageErrorLines(earlier.PageErrors))...)
		}
	}
	if result.Error != nil {
		lines = append(lines, quote.Line(result.Error.Message))
	}
	lines = append(lines, pageErrorLines(result.PageErrors)...)
	for _, event := range result.Drift {
		if event.Kind != replay.Unresolved { // The error has said that.
			lines = append(lines, driftLine(event))
		}
	}
	if result.Error != nil && result.Unanswered {
		lines = append(lines, unansweredNote)
	}
	return lines
}

const unansweredNote = "a write got no answer and may yet take effect, so the test gets no retry"

func (r *testRun) summary(took time.Duration) (lines []string) {
	if leftOut := r.leftOut(); leftOut != "" {
		lines = append(lines, quote.Line(quote.Clip(leftOut, 500)))
	}
	said := fmt.Sprintf("%s: %s (%.1fs)", verb.Counted(len(r.tests), "test"), r.data.Counts, took.Seconds())
	if r.Shard.Of > 0 {
		said = fmt.Sprintf("shard %d/%d of %s has %s", r.Shard.Number, r.Shard.Of, verb.Counted(r.selected, "test"), said)
	}
	return append(lines, said)
}

func (r *testRun) leftOut() string {
	var files []string
	for _, file := range r.data.LeftOut {
		files = append(files, file.File+" ("+file.Reason+")")
	}
	if len(files) == 0 {
		return ""
	}
	return "left out: " + strings.Join(files, ", ")
}

func (r *testRun) title() string {
	title := strings.Join(r.Paths, " ")
	if len(r.Paths) > 3 {
		title = verb.Counted(len(r.tests), "test")
	}
	if r.Shard.Of > 0 {
		title += fmt.Sprintf(", shard %d/%d", r.Shard.Number, r.Shard.Of)
	}
	return title
}

func (r *testRun) junitSuite() *junit.Suite {
	cases := &junit.Suite{Name: r.title()}
	for _, result := range r.data.Tests {
		cases.AddTest(result, strings.Join(testDetails(result), "\n"))
	}
	return cases
}

func (r *testRun) htmlReport() htmlreport.Report {
	report := htmlreport.Report{Title: r.title()}
	if leftOut := r.leftOut(); leftOut != "" {
		report.Notes = []string{leftOut}
	}
	for _, result := range r.data.Tests {
		added := htmlreport.Case{Name: result.Name, File: result.File, Tags: result.Tags, Status: htmlreport.Status(strings.ReplaceAll(string(result.Status), "_", " "))}
		if len(result.Earlier) > 0 && result.Earlier[0].Wrote {
			added.Note = "The first attempt had written to the site, so later ones may have met what it left."
		}
		report.Cases = append(report.Cases, added)
	}
	return report
}
