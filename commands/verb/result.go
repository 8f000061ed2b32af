package verb

import (
	"fmt"

	"tabwire/internal/fault"
	"tabwire/refs/view"
)

// Result is what a command has to say.
type Result struct {
	// Text is for stdout, without the last line break. Page text in it has been through internal/quote.
	Text string
	// Verbatim says that Text is a whole document, to which no line break is added.
	Verbatim bool
	// Report says that Text is an action's report, in which a page starts no line.
	Report bool
	// Data is the data of the JSON output.
	Data Data
	// Value is the main value, which a playbook's output keeps.
	Value any
	// Printed says that pipe has written its lines of JSON already, so that none is to follow.
	Printed bool
	// Described are the controls that Text gives in full, which a batch's last view need not repeat.
	Described []view.Control
}

// Data is a JSON object.
type Data = map[string]any

// ResultUnless is a command's result, unless its last step failed.
func ResultUnless(err error, text string, data Data) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	return Result{Text: text, Data: data}, nil
}

// Counted words a number of things, as in "1 step" and "2 steps".
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// Reworded puts words around an error's message, and keeps its code, hint and status.
func Reworded(err error, before, after string) *fault.Error {
	failure := *fault.From(err)
	failure.Message = before + failure.Message + after
	return &failure
}

// Status is the HTTP status of the page that an action led to, or 0.
func (r Result) Status() int {
	status, _ := r.Data["status"].(int)
	return status
}
