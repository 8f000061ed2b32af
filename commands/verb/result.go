package verb

import (
	"encoding/json"
	"fmt"
	"reflect"

	"tabwire/commands/report"
	"tabwire/internal/outfile"
	"tabwire/internal/quote"
	"tabwire/refs/view"
)

// Result is what a command has to say.
type Result struct {
	// Text is for stdout, without the last line break. Page text in it has been through internal/quote.
	Text string
	// Verbatim says that Text is a whole document, to which no line break is added.
	Verbatim bool
	// OwnLines says that tabwire starts each line of Text, as in an action's report or a view. Any other may be a page's.
	OwnLines bool
	// Data is the verb's own part of the JSON output: a struct with json tags. Nothing reads it back.
	Data any
	// Report is the part that says what happened in the tab, and what it shows.
	Report report.Report
	// Value is the main value, which a playbook's output keeps.
	Value any
	// Printed says that pipe has written its lines of JSON already, so that none is to follow.
	Printed bool
	// Described are the controls that Text gives in full, which a batch's last view need not repeat.
	Described []view.Control
}

// ResultUnless is a command's result, unless its last step failed.
func ResultUnless(err error, text string, data any) (Result, error) {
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

// HasData reports whether the result has anything for the JSON output.
func (r Result) HasData() bool { return r.Data != nil || !reflect.ValueOf(r.Report).IsZero() }

// FilePath is the Value of a command that has saved a file there.
type FilePath string

// SavedFile is the Data of such a command.
type SavedFile struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
}

// Saved is the result of a command that wrote a file.
func Saved(saved outfile.Saved) Result {
	return Result{
		Text: fmt.Sprintf("saved %s (%d bytes)", quote.Line(saved.Path), saved.Size),
		Data: SavedFile{Path: saved.Path, Size: saved.Size}, Value: FilePath(saved.Path),
	}
}

// HasValue is false also for a script whose value is undefined.
func (r Result) HasValue() bool {
	raw, isJSON := r.Value.(json.RawMessage)
	return r.Value != nil && (!isJSON || raw != nil)
}
