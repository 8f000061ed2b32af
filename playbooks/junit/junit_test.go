package junit_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"tabwire/internal/fault"
	"tabwire/playbooks/junit"
	"tabwire/playbooks/replay"
)

func TestPageTextCannotBreakTheReport(t *testing.T) {
	suite := junit.Suite{Name: "order"}
	suite.AddStep(replay.StepResult{Status: replay.Passed})
	suite.AddStep(replay.StepResult{Status: replay.Skipped})
	suite.AddStep(replay.StepResult{Status: replay.Failed, Error: fault.New("not_found", "]]></failure>\x00")})
	document, _ := suite.XML(strings.Clone)
	var read struct {
		Suite struct {
			Tests    int      `xml:"tests,attr"`
			Skipped  int      `xml:"skipped,attr"`
			Failures []string `xml:"testcase>failure"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal(document, &read); err != nil || read.Suite.Tests != 3 || read.Suite.Skipped != 1 || len(read.Suite.Failures) != 1 {
		t.Errorf("got %v:\n%s", err, document)
	}
}

func TestAFailureBeforeAnyStepIsNoPass(t *testing.T) {
	var suite junit.Suite
	if suite.End(fault.New("secret_missing", "not set")); suite.Failures != 1 {
		t.Errorf("got %+v", suite)
	}
}
