package playbook

import (
	"context"
	"strings"

	"tabwire/commands/evidence"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks/htmlreport"
	"tabwire/playbooks/junit"
)

const maxParallel = 64

// RunFlags are those that replay and test have in common.
type RunFlags struct {
	Check  bool    `help:"Exit 2 if it passed only by a rematch or a page's outline has changed, and record the verdict."`
	Strict bool    `help:"Fail a step during which the page throws an exception, or a request fails."`
	State  *string `placeholder:"NAME" help:"Start with this saved login."`
	Report string  `placeholder:"DIR" help:"Write junit.xml there, and index.html with each step's picture, console and requests."`
	evidence.VideoFlag
}

func (f RunFlags) state() string {
	if f.State == nil {
		return ""
	}
	return *f.State
}

// check refuses what cannot work. parallel may be nil.
func (f RunFlags) check(env *verb.Env, parallel *int, isolated bool) error {
	switch {
	case f.State != nil && strings.TrimSpace(*f.State) == "":
		return fault.EmptyChoice("--state")
	case parallel != nil && (*parallel < 1 || *parallel > maxParallel):
		return fault.New("bad_usage", "--parallel takes a number from 1 to %d", maxParallel).WithHint("try --parallel 4")
	case isolated && !env.Options.Choice().ByBookmark():
		return fault.New("bad_usage", "an isolated run opens tabs of its own, so -m and -t have nothing to pick").WithHint("leave them out")
	}
	return nil
}

func caseStatus(failure error) htmlreport.Status {
	switch {
	case failure == nil:
		return htmlreport.Passed
	case fault.From(failure).Exit == fault.ExitInterrupted:
		return htmlreport.Interrupted
	}
	return htmlreport.Failed
}

// writeEvidence writes the report first, since that needs no browser.
func writeEvidence(ctx context.Context, collector *evidence.Collector, report htmlreport.Report, suite *junit.Suite, failure error) (evidence.Files, error) {
	if failure != nil {
		report.Error = fault.From(failure)
	}
	if !fault.Is(failure, "drift") {
		suite.End(failure)
	}
	files, err := collector.WriteReport(report, suite)
	if err == nil {
		files.Video, err = collector.WriteVideo(ctx)
	}
	return files, err
}
