package replay

import (
	"cmp"
	"fmt"
	"strconv"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// A page that fails at every step says nothing new after this many.
const maxStepsWithErrors = 20

// PageErrors is what went wrong in the pages during a step, whether or not the step passed.
type PageErrors struct {
	Exceptions []string `json:"exceptions,omitempty"`
	// Sources has the file and line of each exception, or "".
	Sources        []string        `json:"exception_sources,omitempty"`
	FailedRequests []FailedRequest `json:"failed_requests,omitempty"`
}

// FailedRequest got an error status, or no answer.
type FailedRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
}

// StepErrors are the PageErrors of one step.
type StepErrors struct {
	StepID
	PageErrors
}

// Lines words each error. Failed requests come first, since a script that is missing makes others throw.
func (p PageErrors) Lines() (lines []string) {
	for _, request := range p.FailedRequests {
		outcome := cmp.Or(request.Error, strconv.Itoa(request.Status))
		lines = append(lines, quote.Line(fmt.Sprintf("failed request: %s %s %s", request.Method, quote.Clip(request.URL, 150), outcome)))
	}
	for i, text := range p.Exceptions {
		line := "uncaught " + quote.Text(quote.Clip(text, 200))
		if i < len(p.Sources) && p.Sources[i] != "" {
			line += " at " + quote.Line(p.Sources[i])
		}
		lines = append(lines, line)
	}
	return lines
}

// notePageErrors adds them to a step's result, and returns the failure that they are in a strict run.
func (r *run) notePageErrors(result *StepResult) error {
	if r.PageErrors == nil {
		return nil
	}
	found := r.PageErrors()
	for i := range found.Exceptions {
		found.Exceptions[i] = r.Secrets.Redactor.Redact(found.Exceptions[i])
	}
	for i := range found.Sources {
		found.Sources[i] = r.Secrets.Redactor.Redact(found.Sources[i])
	}
	for i := range found.FailedRequests {
		found.FailedRequests[i].URL = r.Secrets.Redactor.Redact(found.FailedRequests[i].URL)
	}
	lines := found.Lines()
	if len(lines) == 0 {
		return nil
	}
	if result.PageErrors = found; len(r.report.PageErrors) < maxStepsWithErrors {
		r.report.PageErrors = append(r.report.PageErrors, StepErrors{result.StepID, found})
	}
	if !r.Strict {
		return nil
	}
	if len(lines) > 1 {
		lines[0] += fmt.Sprintf(", and %d more", len(lines)-1)
	}
	return fault.New("page_error", "%s", lines[0]).
		WithHint("--strict fails on these; a request that is meant to fail needs expect_status on its step, or a route")
}
