package report

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/refs"
	"tabwire/refs/view"
	"tabwire/session"
)

// Of each kind of effect, the text names this many.
const effectsListed = 3

// Action is what an action says that it did.
type Action struct {
	// Said is the first line of the output, such as: clicked e7 button "Save".
	Said    string
	Element *refs.Element
	// Described are other controls that Said gives in full, and that the view need not repeat.
	Described []view.Control
	// GaveFiles says that the action answered the file chooser that it opened.
	GaveFiles bool
}

// Controls are all that Said gives in full.
func (a Action) Controls() []view.Control {
	if a.Element != nil && strings.Contains(a.Said, a.Element.String()) {
		return append(slices.Clip(a.Described), a.Element.Control)
	}
	return a.Described
}

// Builder words an action: what it did, then its effects, then the page.
type Builder struct {
	Action Action
	Report Report
	// Seen is the view that was added, if any.
	Seen *view.View

	page    string
	timeout int // as in refs.Unawaited
}

// New starts the report of an action that has ended.
func New(action Action, outcome refs.Outcome) *Builder {
	b := &Builder{Action: action, timeout: outcome.Unawaited.Timeout, Report: Report{
		StillChanging: outcome.Unawaited.Changing,
		Status:        outcome.Status, Navigated: outcome.Navigated, Dialogs: outcome.Dialogs, NewTabs: outcome.NewTabs, Downloads: outcome.Downloads,
		CancelledWrites: outcome.CancelledWrites, Exceptions: outcome.Exceptions, StillLoading: outcome.StillLoading,
		FileChooser: outcome.FileChooser && !action.GaveFiles, FilePicker: outcome.FilePicker, PrintDialog: outcome.Printed,
		ShowsPDF: outcome.ShowsPDF, Permissions: outcome.Permissions, TabClosed: outcome.TabClosed,
	}}
	if action.Element != nil {
		b.Report.Element = new(action.Element.Control)
	}
	for _, failed := range outcome.FailedRequests {
		failed.URL = secret.MaskURL(failed.URL)
		b.Report.FailedRequests = append(b.Report.FailedRequests, failed)
	}
	return b
}

// Show adds the view. A view that fails does not undo the action, so it is no error.
func (b *Builder) Show(seen *view.View, err error) {
	if err != nil {
		b.Report.ViewError = fault.From(err)
		b.page = "the page cannot be shown: " + quote.Line(b.Report.ViewError.Message)
		return
	}
	lines := len(seen.Lines)
	seen.Forget(b.Action.Controls())
	b.Seen, b.page = seen, seen.Text("")
	b.Report.SetView(seen, b.page)
	b.Report.Empty = b.page == "" && lines == 0
	if !b.Report.Empty || seen.Unseen != "canvas" {
		b.Report.Changed = new(!b.Report.Empty || seen.Unseen != "")
	}
	if b.Report.Empty {
		b.page = seen.Unchanged()
	}
	if b.Report.Empty && b.timeout > 0 {
		b.page += fmt.Sprintf(" so far; it set a timer that ends within %ds", b.timeout/1000)
	}
}

// Locate says where the tab is, for a command that shows no view.
func (b *Builder) Locate(info cdp.Target, err error) {
	if err == nil {
		b.Report.Location = At(info).Location
		b.page = b.Report.Heading()
	}
}

// Text is the whole report, in which a page starts no line.
func (b *Builder) Text() string {
	lines := slices.Concat([]string{b.Action.Said}, b.Report.effectLines(), []string{b.page})
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (r Report) effectLines() []string {
	return slices.Concat(
		lineIf(r.Status >= http.StatusBadRequest, fmt.Sprintf("the page has HTTP status %d", r.Status)),
		listed(r.Dialogs, DialogLine),
		listed(r.NewTabs, newTabLine),
		listed(r.Downloads, func(name string) string {
			return "download started: " + quote.Text(name) + " (the browser keeps it; tabwire download --click saves it where you say)"
		}),
		listed(r.FailedRequests, failedRequestLine),
		listed(r.CancelledWrites, func(what string) string { return "left without an answer: " + quote.Line(quote.Clip(what, 150)) }),
		listed(r.exceptionLines(), func(lines string) string { return lines }),
		listed(r.StillLoading, func(what string) string { return "still loading: " + quote.Line(quote.Clip(what, 150)) }),
		lineIf(r.StillChanging, "the page is still changing: tabwire wait waits for what you expect"),
		lineIf(r.FileChooser, "it asks for a file: use tabwire upload on it"),
		lineIf(r.FilePicker, "it opened a file picker, which was cancelled: if it saves a file, use tabwire download --click on it"),
		lineIf(r.PrintDialog, "it opened the print dialog, which was cancelled: tabwire pdf saves the page"),
		lineIf(r.ShowsPDF && r.View == nil, "the tab shows a PDF: tabwire download --url saves it"),
		listed(r.Permissions, permissionLine),
		lineIf(r.TabClosed, "the tab closed"),
	)
}

func (r Report) exceptionLines() (exceptions []string) {
	const framesListed = 3
	for i, text := range r.Exceptions {
		lines := []string{"uncaught " + quote.Text(quote.Clip(text, 200))}
		if i < len(r.Stacks) {
			lines = append(lines, r.Stacks[i].Lines(framesListed)...)
		}
		exceptions = append(exceptions, strings.Join(lines, "\n"))
	}
	return exceptions
}

func lineIf(happened bool, line string) []string {
	if !happened {
		return nil
	}
	return []string{line}
}

func listed[T any](effects []T, line func(T) string) (lines []string) {
	for _, effect := range effects[:min(len(effects), effectsListed)] {
		lines = append(lines, line(effect))
	}
	if more := len(effects) - effectsListed; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more like it", more))
	}
	return lines
}

func permissionLine(name string) string {
	if name == "geolocation" {
		return "it waits for a person to give the permission geolocation: tabwire emulate --geo gives a position"
	}
	return "it waits for a person to give the permission " + name
}

func newTabLine(opened cdp.Target) string {
	url := quote.Line(quote.Clip(opened.URL, 300))
	if opened.ID == "" {
		return "the page asked for a new tab, and none is open: " + url
	}
	return fmt.Sprintf("new tab %s (use it with -t %s)", url, session.ShortID(opened.ID))
}

func failedRequestLine(request inflight.FailedRequest) string {
	reason := request.Error
	if reason == "" {
		reason = fmt.Sprint(request.Status)
	}
	return fmt.Sprintf("failed request: %s %s %s", quote.Line(request.Method), quote.Line(quote.Clip(request.URL, 150)), reason)
}

// DialogQuestion says what a dialog asked.
func DialogQuestion(dialog tab.Dialog) string {
	if dialog.Type == "beforeunload" {
		return `"Leave site?"`
	}
	return dialog.Type + " " + quote.Text(quote.Clip(dialog.Message, 500))
}

// DialogLine says what a dialog asked, and what it got.
func DialogLine(dialog tab.Dialog) string {
	if dialog.Accepted {
		return "accepted " + DialogQuestion(dialog)
	}
	return "dismissed " + DialogQuestion(dialog)
}
