package verb

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tabwire/cdp"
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

// report words an action: what it did, then its effects, then the page.
type report struct {
	action  ActionResult
	effects []string
	page    string
	data    Data
	seen    *view.View
}

func newReport(action ActionResult, outcome refs.Outcome) *report {
	r := &report{action: action, data: Data{}}
	maps.Copy(r.data, action.Data)
	if action.Element != nil {
		r.data["element"] = action.Element.Control
	}
	if outcome.Status != 0 {
		r.data["status"] = outcome.Status
	}
	if outcome.Status >= 400 {
		r.effects = append(r.effects, fmt.Sprintf("the page has HTTP status %d", outcome.Status))
	}
	for i := range outcome.FailedRequests {
		outcome.FailedRequests[i].URL = secret.MaskURL(outcome.FailedRequests[i].URL)
	}
	listEffects(r, "dialogs", outcome.Dialogs, DialogLine)
	listEffects(r, "new_tabs", outcome.NewTabs, newTabLine)
	listEffects(r, "downloads", outcome.Downloads, func(name string) string {
		return "download started: " + quote.Text(name) + " (the browser keeps it; tabwire download --click saves it where you say)"
	})
	listEffects(r, "failed_requests", outcome.FailedRequests, failedRequestLine)
	listEffects(r, "cancelled_writes", outcome.CancelledWrites, func(what string) string {
		return "left without an answer: " + quote.Line(quote.Clip(what, 150))
	})
	listEffects(r, "exceptions", outcome.Exceptions, func(text string) string { return "uncaught " + quote.Text(quote.Clip(text, 200)) })
	listEffects(r, "still_loading", outcome.StillLoading, func(what string) string { return "still loading: " + quote.Line(quote.Clip(what, 150)) })
	r.flag("navigated", outcome.Navigated, "")
	r.flag("file_chooser", outcome.FileChooser && !action.GaveFiles, "it asks for a file: use tabwire upload on it")
	r.browserEffects(outcome.Effects)
	r.flag("tab_closed", outcome.TabClosed, "the tab closed")
	return r
}

func listEffects[T any](r *report, key string, effects []T, line func(T) string) {
	if len(effects) == 0 {
		return
	}
	r.data[key] = effects
	for _, effect := range effects[:min(len(effects), effectsListed)] {
		r.effects = append(r.effects, line(effect))
	}
	if more := len(effects) - effectsListed; more > 0 {
		r.effects = append(r.effects, fmt.Sprintf("and %d more like it", more))
	}
}

func (r *report) flag(key string, happened bool, line string) {
	if happened {
		r.data[key] = true
		r.effects = append(r.effects, line)
	}
}

// look adds the whole page, or what has changed in it.
func (r *report) look(ctx context.Context, page *refs.Page, whole bool) {
	r.show(page.Look(ctx, afterAction(whole)))
}

func afterAction(whole bool) refs.Looking {
	return refs.Looking{Changes: !whole, AfterAction: true, Budget: refs.DefaultBudget}
}

// show adds the view. A view that fails does not undo the action, so it is no error.
func (r *report) show(seen *view.View, err error) {
	if err != nil {
		r.page = "the page cannot be shown: " + quote.Line(fault.From(err).Message)
		r.data["view_error"] = fault.From(err)
		return
	}
	lines := len(seen.Lines)
	r.seen = seen
	seen.Forget(r.action.controlsSaid())
	r.page = seen.Text("")
	maps.Copy(r.data, ViewData(seen, r.page))
	if r.data["changed"] = r.page != "" || lines > 0; r.page == "" && lines == 0 {
		r.page = "no change in the page"
	}
}

// locate says where the tab is, for a command that shows no view.
func (r *report) locate(info cdp.Target, err error) {
	if err == nil {
		r.page = view.Heading(info.Title, info.URL)
		r.data["url"], r.data["title"] = info.URL, info.Title
	}
}

func (r *report) result() Result {
	lines := slices.Concat([]string{r.action.Said}, r.effects, []string{r.page})
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	if len(r.data) == 0 {
		r.data = nil
	}
	return Result{Text: strings.Join(lines, "\n"), Report: true, Data: r.data, Value: r.action.Value, Described: r.action.controlsSaid()}
}

// ViewData is a view as the JSON output has it.
func ViewData(seen *view.View, text string) Data {
	data := Data{"url": seen.URL, "title": seen.Title, "elements": seen.Elements(), "view": text}
	if seen.Modal {
		data["modal"] = true
	}
	if seen.Omitted != (view.Omitted{}) {
		data["omitted"] = seen.Omitted
	}
	return data
}

func newTabLine(opened cdp.Target) string {
	url := quote.Line(quote.Clip(opened.URL, 300))
	if opened.ID == "" {
		return "the page asked for a new tab, and none is open: " + url
	}
	return fmt.Sprintf("new tab %s (use it with -t %s)", url, session.ShortID(opened.ID))
}

func failedRequestLine(request tab.FailedRequest) string {
	reason := request.Error
	if reason == "" {
		reason = fmt.Sprint(request.Status)
	}
	return fmt.Sprintf("failed request: %s %s %s", quote.Line(request.Method), quote.Line(quote.Clip(request.URL, 150)), reason)
}
