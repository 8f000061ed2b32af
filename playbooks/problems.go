package playbooks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/suggest"
	"tabwire/playbooks/yamldoc"
)

// More than this are rarely read, and often follow from the first.
const maxProblems = 20

// Problem is one reason why a playbook cannot run.
type Problem struct {
	yamldoc.Position

	Code    string `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
}

// InvalidError lists what is wrong with a playbook. It unwraps to a fault that names the first problem.
type InvalidError struct{ Problems []Problem }

func (e *InvalidError) Error() string { return e.Unwrap().Error() }

func (e *InvalidError) Unwrap() error {
	first, more := e.Problems[0], ""
	if len(e.Problems) > 1 {
		more = fmt.Sprintf(" (and %d more)", len(e.Problems)-1)
	}
	failure := fault.New(first.Code, "%s: %s%s", first.Position, first.Message, more).WithHint("%s", first.Hint)
	failure.Exit = fault.ExitUsage // Whatever the problem, nothing has run.
	return failure
}

// Add gathers what kept another file from loading. A helper's problem, which all its callers have, is listed once.
func (e *InvalidError) Add(file string, err error) {
	var found problems
	if invalid, ok := errors.AsType[*InvalidError](err); ok {
		found.list = invalid.Problems
	} else {
		cause := fault.From(err)
		at, message := yamldoc.Position{File: file, Line: 1, Column: 1}, cause.Message
		if _, err := fmt.Sscanf(strings.TrimPrefix(message, file), ":%d:%d:", &at.Line, &at.Column); err == nil {
			message = strings.TrimPrefix(message, at.String()+": ")
		}
		found.add(at, cause.Code, cause.Hint, "%s", message)
	}
	for _, problem := range found.list {
		if len(e.Problems) < maxProblems && !slices.Contains(e.Problems, problem) {
			e.Problems = append(e.Problems, problem)
		}
	}
}

type problems struct{ list []Problem }

func (p *problems) add(at yamldoc.Position, code, hint, format string, args ...any) {
	if !p.full() {
		p.list = append(p.list, Problem{Position: at, Code: code, Message: fmt.Sprintf(format, args...), Hint: hint})
	}
}

func (p *problems) addError(at yamldoc.Position, err error) {
	cause := fault.From(err)
	p.add(at, cause.Code, cause.Hint, "%s", cause.Message)
}

func (p *problems) full() bool { return len(p.list) >= maxProblems }

func (p *problems) err() error {
	if len(p.list) == 0 {
		return nil
	}
	return &InvalidError{Problems: p.list}
}

// didYouMean names the nearest of known, or else gives the fallback.
func didYouMean(typed string, known []string, fallback string) string {
	if nearest := suggest.Nearest(typed, known); nearest != "" {
		return "did you mean " + nearest + "?"
	}
	return fallback
}

func oneOf(typed string, known []string) string {
	return didYouMean(typed, known, "use one of: "+strings.Join(known, ", "))
}
