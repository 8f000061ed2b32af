// Package htmlreport writes a run's evidence as one page, which has no script and loads nothing.
package htmlreport

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/vars"
)

var (
	//go:embed report.html
	layout string
	//go:embed report.css
	styles string
)

// Mark is in every report, and tells it from a page of the user's.
const Mark = `<meta name="generator" content="tabwire">`

// No text is worth more of a reader's time than this.
const textLimit = 2000

// Report is a command's runs.
type Report struct {
	Title   string
	Started time.Time
	Took    time.Duration
	Cases   []Case
	// Error is shown if no case accounts for it.
	Error *fault.Error
	Notes []string
}

// Status is how a case ended, in a reader's words.
type Status string

// The statuses, the gravest first.
const (
	Failed      Status = "failed"
	Interrupted Status = "interrupted"
	Flaky       Status = "flaky"
	NotRun      Status = "not run"
	Passed      Status = "passed"
)

// Case is a test, a row, or the one run of a replay.
type Case struct {
	Name, File string
	Tags       []string
	Status     Status
	// Note says what its status does not.
	Note     string
	Attempts []Attempt
}

// Attempt is one run of a case.
type Attempt struct {
	Took  time.Duration
	Error *fault.Error
	Drift []replay.Event
	Steps []Step
	// Dropped counts the steps for which there was no room.
	Dropped int
}

// Step is a step's result, with what its pages did and how they then looked.
type Step struct {
	replay.StepResult

	JPEG []byte
	// NoPicture says why one could not be shown.
	NoPicture           string
	URL, Title, Changes string
	Console             []Message
	Requests            []Request
	// Unanswered were still open when the step failed.
	Unanswered []Request
}

// Message is a line of the console.
type Message struct{ Level, Text, Source string }

// Request is a request with its status or error.
type Request struct {
	Method, URL, Type, Outcome string
	Failed                     bool
	Took                       time.Duration
}

// HTML returns the page. mask gets every text that a playbook or a page had a say in.
func (r Report) HTML(mask func(string) string) ([]byte, error) {
	page, err := template.New("").Funcs(template.FuncMap{
		"text":   func(text string) string { return quote.Clip(mask(text), textLimit) },
		"styles": func() template.CSS { return template.CSS(styles) },
		"picture": func(jpeg []byte) template.URL {
			return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg))
		},
		"time":  shortTime,
		"class": func(status Status) string { return strings.ReplaceAll(string(status), " ", "-") },
	}).Parse(layout)
	if err != nil {
		return nil, err
	}
	var document bytes.Buffer
	err = page.Execute(&document, newView(r))
	return document.Bytes(), err
}

func shortTime(length time.Duration) string {
	switch {
	case length < time.Second:
		return fmt.Sprintf("%d ms", length.Milliseconds())
	case length < time.Minute:
		return fmt.Sprintf("%.1f s", length.Seconds())
	}
	return length.Round(time.Second).String()
}

// Took is how long the step took.
func (s Step) Took() time.Duration { return time.Duration(s.Millis * float64(time.Millisecond)) }

// Hint leaves out those that are commands, since the tab that they mean is gone.
func (s Step) Hint() string {
	if s.Error == nil || strings.HasPrefix(s.Error.Hint, "tabwire ") {
		return ""
	}
	return s.Error.Hint
}

// Subject is what the step works on or checks, as the playbook spells it. Values are left out: one may be a password.
func (s Step) Subject() string {
	if s.Source == nil {
		return ""
	}
	var words []string
	for _, arg := range s.Source.Args {
		text := vars.Text(arg.Value)
		if template, ok := arg.Value.(vars.Template); ok {
			text = template.String()
		}
		if name := arg.Key.Name; slices.Contains([]string{"selector", "playbook", "pattern"}, name) || (name == "url" && !s.Source.Verb.Traits.Has(playbooks.Checks)) {
			words = append(words, text)
		} else if slices.Contains([]string{"url", "text", "title", "regex", "attr", "state", "count", "not"}, name) || (name == "js" && s.Source.Verb.Traits.Has(playbooks.Checks)) {
			words = append(words, name+": "+text)
		}
	}
	return secret.MaskURL(strings.Join(words, ", "))
}
