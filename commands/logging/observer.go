package logging

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"tabwire/cdp/inflight"
	"tabwire/commands/verb"
	"tabwire/internal/login"
	"tabwire/internal/phrase"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/refs"
	"tabwire/refs/interstitial"
	"tabwire/refs/view"
)

const (
	// A page's text is compared only if it is shorter than this, in characters.
	longestCompared = 200_000
	// Unless a recording is under way, a mere click has only a page of up to this many elements compared.
	mostElementsAtAClick = 2000
	// evidenceBound is the most that looking may add to an action, before and after.
	evidenceBound = 2 * time.Second
)

// observer gathers, for the action log, what a playbook can check of a typed command.
// It reads the page only around what may be a submit, or a click while recording: other commands pay nothing.
type observer struct {
	record.Evidence

	// urls are the tab's, before and after, where it has asked.
	urlBefore, urlAfter string

	submits, sendsSecret bool
	typed                []string
	before               []string // the page's lines; nil if they were not read
	echo                 string   // a typed value that the page did not show before
}

// unsentIn returns what the session's earlier commands entered in a tab and have not submitted.
func unsentIn(ctx context.Context, env *verb.Env, tabID string) record.Unsent {
	var latest record.Entry
	if log, err := Open(env); err != nil || json.Unmarshal(log.Latest(ctx), &latest) != nil || latest.Tab != tabID {
		return record.Unsent{}
	}
	return latest.Unsent
}

func isRecording(env *verb.Env) bool {
	log, err := Open(env)
	if err != nil {
		return false
	}
	recording, _ := log.Recording() // One that cannot be read is reported by record stop.
	return recording != nil
}

// Before has the page's text noted before an action that may submit, and lists what After will most likely ask.
func (o *observer) Before(ctx context.Context, env *verb.Env, page *refs.Page) (before, after func()) {
	keys := map[string]any{}
	for _, arg := range env.Given(env) {
		keys[arg.Name] = arg.Value
	}
	if !o.expect(env.Verb.Traits, keys, func() []string { return unsentIn(ctx, env, page.Tab.ID).Values }) {
		return nil, nil
	}
	mostElements := 0
	if !o.submits && !isRecording(env) {
		if mostElements = mostElementsAtAClick; !o.AfterInput {
			return nil, nil
		}
	}
	before = func() {
		ctx, done := withoutCapture(ctx, page)
		defer done()
		text := textOf(ctx, page, mostElements)
		if o.before, o.urlBefore = text.lines, text.url; o.before != nil {
			o.noteEcho(text.lines, text.fields)
		}
	}
	after = func() {
		marks := env.Capture.Marks
		ctx, done := withoutCapture(ctx, page)
		defer done()
		viewless := env.Options.Quiet || env.DeferView != nil
		if o.before != nil {
			textOf(ctx, page, 0)
		}
		if viewless && o.before != nil {
			announcedIn(ctx, page)
		} else if viewless {
			_, _ = page.Main().Facts(ctx)
		}
		if o.submits || o.AfterInput {
			goneOf(ctx, page, marks)
			o.echoes(ctx, page)
		}
	}
	return before, after
}

// noteEcho keeps the longest typed value, unless the page shows it already outside its fields.
func (o *observer) noteEcho(lines, fields []string) {
	longest := slices.MaxFunc(append([]string{""}, o.typed...), func(a, b string) int { return len(a) - len(b) })
	count := func(texts []string) int {
		return strings.Count(phrase.Fold(strings.Join(texts, "\n")), phrase.Fold(longest))
	}
	if count(lines) <= count(fields) {
		o.echo = longest
	}
}

func (o *observer) echoes(ctx context.Context, page *refs.Page) bool {
	return o.echo != "" && countShown(ctx, page, record.EchoSelector(o.echo)) > 0
}

// expect notes what an action may submit. It is false for one that can submit nothing.
func (o *observer) expect(traits playbooks.Traits, keys map[string]any, unsentValues func() []string) bool {
	if o.submits = record.Submits(traits, keys); !o.submits && !traits.Has(playbooks.Clicks) {
		return false
	}
	unsent := unsentValues()
	o.AfterInput, o.sendsSecret = len(unsent) > 0, slices.Contains(unsent, secret.Mask)
	o.typed = append(slices.DeleteFunc(unsent, func(value string) bool { return value == secret.Mask }), record.TypedValues(keys)...)
	return true
}

// After finds what holds now and did not before. seen is the action's view, if it has one.
func (o *observer) After(ctx context.Context, env *verb.Env, page *refs.Page, outcome refs.Outcome, sent []inflight.Write, seen *view.View) {
	o.addAnswers(sent, outcome.Status)
	if outcome.TabClosed || outcome.Stalled {
		return
	}
	marks := env.Capture.Marks
	ctx, done := withoutCapture(ctx, page)
	defer done()
	pressedSubmit := env.Verb.Traits.Has(playbooks.Clicks) && (o.Wrote || slices.ContainsFunc(marks, func(mark refs.Mark) bool { return mark.Traits.Type == "submit" }))
	maySubmit := o.submits || o.AfterInput || pressedSubmit
	change, isNew := changeIn(seen), func(text string) bool { return countShown(ctx, page, record.EchoSelector(text)) == 1 }
	if o.before != nil {
		change.Before, isNew = o.before, func(text string) bool { return holds(ctx, page, refs.Condition{Text: text}) }
		text := textOf(ctx, page, 0)
		if change.After, o.urlAfter = text.lines, text.url; seen == nil {
			change.Announced = announcedIn(ctx, page)
		}
	} else if maySubmit && seen == nil {
		facts, _ := page.Main().Facts(ctx)
		o.urlAfter = facts.URL
	}
	if outcome.Navigated && !maySubmit {
		change.After = nil // A page that a link leads to is all new, and confirms nothing.
	}
	change.Typed, change.NewPage = o.typed, outcome.Navigated || (o.before != nil && o.urlBefore != o.urlAfter)
	change.Wrote = o.Wrote
	news := change.News()
	if o.Confirmation = firstThat(news.Confirmations, isNew); !maySubmit {
		return
	}
	o.Gone = goneOf(ctx, page, marks)
	if o.sendsSecret || slices.ContainsFunc(marks, func(mark refs.Mark) bool { return mark.Field != nil && mark.Field.Hidden }) {
		shown, _ := interstitial.ReadLogin(ctx, page)
		o.LoggedIn = shown.Signs.Verdict().Answer == login.Yes
	}
	if o.Confirmation != "" {
		return
	}
	if o.Shown = firstThat(news.Steady, isNew); o.Shown == "" && o.echoes(ctx, page) {
		o.Echo = o.echo
	}
	// A count on the site is another in each run, but one that the page keeps starts afresh.
	if o.Shown+o.Echo+o.Gone == "" && !o.Wrote {
		o.Shown = firstThat(news.Counts, isNew)
	}
}

// addAnswers leaves out a server's errors, which no playbook should be written to expect.
func (o *observer) addAnswers(sent []inflight.Write, pageStatus int) {
	statuses := []int{pageStatus}
	for _, write := range sent {
		o.Wrote, statuses = o.Wrote || write.Succeeded(), append(statuses, write.Status)
		if write.Left && len(o.Refused) == 0 {
			o.Refused = []int{0}
		}
	}
	for _, status := range statuses {
		if status >= http.StatusBadRequest && status < http.StatusInternalServerError && !slices.Contains(o.Refused, status) {
			o.Refused = append(o.Refused, status)
		}
	}
}

// addTo puts the evidence into a command for the log.
func (o *observer) addTo(ctx context.Context, command *record.Command, env *verb.Env) {
	if command.Evidence = o.Evidence; env.Options.Frame == "" {
		command.Page, command.URL = cmp.Or(command.Page, o.urlBefore), cmp.Or(command.URL, o.urlAfter)
	}
	command.Enters, command.Unsent = env.Verb.Enters, unsentIn(ctx, env, command.Tab)
}

// changeIn reads a view of changes. Of a whole page it takes only what is announced.
func changeIn(seen *view.View) (change record.Change) {
	if seen == nil {
		return change
	}
	for _, line := range slices.Concat(seen.Lines, seen.Gone) {
		if len(line.Parts) == 0 || line.Parts[0].IsControl() {
			continue
		}
		text, announced := line.Parts[0].Text, line.Kind == "alert" || line.Kind == "status"
		switch {
		case line.Mark == "-":
			change.Before = append(change.Before, text)
		case announced && (line.Mark != "" || !seen.Changes):
			change.Announced = append(change.Announced, text)
		case line.Mark == "+" && line.Kind != "row":
			change.After = append(change.After, text)
		}
	}
	return change
}
