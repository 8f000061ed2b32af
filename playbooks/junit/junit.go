// Package junit writes a run's results as the XML that CI servers read.
package junit

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks/each"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/suite"
)

// Suite is one run: a case for each step, or else for each row or test.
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
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	File    string     `xml:"file,attr,omitempty"`
	Line    int        `xml:"line,attr,omitempty"`
	Time    seconds    `xml:"time,attr"`
	Failure *problem   `xml:"failure"`
	Skipped *problem   `xml:"skipped"`
	Flakes  []*problem `xml:"flakyFailure"`
	Output  string     `xml:"system-out,omitempty"`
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
		File: step.File, Line: step.Line, Time: seconds(step.Millis / 1000),
		Output: strings.Join(append([]string{step.Summary}, step.Lines()...), "\n"),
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

// AddTest adds a case for a playbook. details says all that its attempts met. A flaky one passes, with the element by
// which Maven's reports mark that.
func (s *Suite) AddTest(result suite.Result, details string) {
	added := testCase{Name: result.Name, Class: result.File, File: result.File, Time: seconds(result.Millis) / 1000}
	switch result.Status {
	case suite.Failed, suite.Interrupted:
		added.Failure = failure(result.Error)
		added.Failure.Detail = details + "\nhint: " + result.Error.Hint
	case suite.NotRun:
		added.Skipped = &problem{Message: string(result.Status)}
	case suite.Flaky, suite.Passed:
		added.Output = details
		for _, earlier := range result.Earlier {
			added.Flakes = append(added.Flakes, &problem{Message: earlier.Error.Message, Type: earlier.Error.Code})
		}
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
	added.Class = cmp.Or(added.Class, s.Name)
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

// XML returns the report. mask gets every text, since a value may have become a secret after its case was added.
func (s *Suite) XML(mask func(string) string) ([]byte, error) {
	for i := range s.Cases {
		each := &s.Cases[i]
		each.Output = mask(each.Output)
		for _, problem := range append([]*problem{each.Failure, each.Skipped}, each.Flakes...) {
			if problem != nil {
				problem.Message, problem.Detail = mask(problem.Message), mask(problem.Detail)
			}
		}
	}
	document, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   *Suite
	}{Suite: s}, "", "  ")
	return []byte(xml.Header + string(document) + "\n"), err
}
