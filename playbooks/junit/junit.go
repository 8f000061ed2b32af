// Package junit writes a run's results as the XML that CI servers read.
package junit

import (
	"encoding/xml"
	"fmt"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks/each"
	"tabwire/playbooks/replay"
)

// Suite is one run: a case for each step, or with --each for each row.
type Suite struct {
	XMLName  xml.Name   `xml:"testsuite"`
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Skipped  int        `xml:"skipped,attr"`
	Time     seconds    `xml:"time,attr"`
	Cases    []testCase `xml:"testcase"`
}

type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	File    string   `xml:"file,attr,omitempty"`
	Line    int      `xml:"line,attr,omitempty"`
	Time    seconds  `xml:"time,attr"`
	Failure *problem `xml:"failure"`
	Skipped *problem `xml:"skipped"`
	Output  string   `xml:"system-out,omitempty"`
}

type problem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Detail  string `xml:",chardata"`
}

// seconds is written without an exponent, which readers reject.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.3f", float64(s)), nil }

// AddStep adds a case for a step.
func (s *Suite) AddStep(step replay.StepResult) {
	added := testCase{
		Name: strings.TrimSpace(step.Path + " " + step.Action + " " + step.Note),
		File: step.File, Line: step.Line, Time: seconds(step.Millis / 1000), Output: step.Summary,
	}
	switch step.Status {
	case replay.Failed:
		added.Failure = failure(step.Error)
	case replay.Ignored:
		added.Skipped = &problem{Message: "ignored: " + step.Error.Message}
	case replay.Skipped:
		added.Skipped = &problem{Message: "its condition did not hold"}
	case replay.Passed:
	}
	s.add(added)
}

// AddRow adds a case for a row.
func (s *Suite) AddRow(row each.Result) {
	added := testCase{Name: fmt.Sprintf("row %d", row.Row), Line: row.Line, Time: seconds(row.Millis) / 1000}
	switch {
	case row.Error != nil:
		added.Failure = failure(row.Error)
	case row.Status == each.InDoubt:
		added.Failure = &problem{Message: "an earlier run may have acted on this row", Type: string(each.InDoubt)}
	case row.Status != each.Done:
		added.Skipped = &problem{Message: string(row.Status)}
	}
	s.add(added)
}

// End makes sure that a run which failed outside any case, say for a missing secret, does not read as a pass.
func (s *Suite) End(err error) {
	if err != nil && s.Failures == 0 {
		s.add(testCase{Name: "run", Failure: failure(fault.From(err))})
	}
}

func (s *Suite) add(added testCase) {
	added.Class = s.Name
	s.Cases = append(s.Cases, added)
	s.Tests++
	s.Time += added.Time
	if added.Failure != nil {
		s.Failures++
	}
	if added.Skipped != nil {
		s.Skipped++
	}
}

func failure(cause *fault.Error) *problem {
	return &problem{Message: cause.Message, Type: cause.Code, Detail: cause.Message + "\nhint: " + cause.Hint}
}

// XML returns the report.
func (s *Suite) XML() ([]byte, error) {
	document, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   *Suite
	}{Suite: s}, "", "  ")
	return []byte(xml.Header + string(document) + "\n"), err
}
