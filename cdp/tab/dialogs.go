package tab

import (
	"cmp"
	"context"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

// A page that is merely busy usually answers within this time; one behind a dialog never does.
const blockedAfter = 2 * time.Second

// Answer is what to tell a dialog.
type Answer struct {
	Accept bool    `json:"accept"`
	Text   *string `json:"text,omitempty"` // for a prompt; nil keeps its default
	// Once says that it answers only the first question.
	Once bool `json:"-"`
}

// Dialog is an alert, confirm, prompt or beforeunload dialog, and how it was answered.
type Dialog struct {
	Type     string `json:"type"`
	Message  string `json:"message"`
	Accepted bool   `json:"accepted"`
	Planned  bool   `json:"planned"`
}

// Unplanned reports whether the dialog asked for a decision that nobody had made.
func (d Dialog) Unplanned() bool { return !d.Planned && d.Type != "alert" }

type openDialog struct {
	session *cdp.Session
	Dialog
	defaultText string
}

// answerDialog answers the dialog that opened on this connection, if one is open. With no plan, an alert is
// accepted and any question is declined.
func (t *Tab) answerDialog(plan *Answer) (Dialog, bool) {
	t.mu.Lock()
	open := t.dialog
	t.dialog = nil
	t.mu.Unlock()
	if open == nil {
		return Dialog{}, false
	}
	open.Planned = plan != nil
	open.Accepted = open.Type == "alert" || (plan != nil && plan.Accept)
	text := open.defaultText
	if plan != nil && plan.Text != nil {
		text = *plan.Text
	}
	open.session.Send("Page.handleJavaScriptDialog", cdp.Params{"accept": open.Accepted, "promptText": text})
	return open.Dialog, true
}

// AnswerOpenDialog answers a dialog that opened while this connection was listening.
func (t *Tab) AnswerOpenDialog(answer Answer) (Dialog, bool) { return t.answerDialog(&answer) }

// Answers reports whether the page runs script within the given time.
func (t *Tab) Answers(ctx context.Context, within time.Duration) (bool, error) {
	limited, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	// Behind the print dialog, a page still answers calls, but settles no promise.
	asked := t.Send("Runtime.evaluate", cdp.Params{"expression": "0", "awaitPromise": true})
	_, err := asked.Wait(limited)
	if fault.Is(err, "no_answer") {
		// On a slow link the answer may be on its way.
		pinging, cancel := context.WithTimeout(ctx, within)
		defer cancel()
		if t.Ping(pinging) != nil || !asked.Answered() {
			return false, nil
		}
		_, err = asked.Wait(context.WithoutCancel(ctx))
	}
	if cdp.Refused(err) {
		return true, nil
	}
	return err == nil, err
}

// Blocked reports whether the page seems to be held up by a dialog.
func (t *Tab) Blocked(ctx context.Context) (bool, error) {
	answers, err := t.Answers(ctx, blockedAfter)
	return !answers, err
}

// Unblock dismisses a dialog that an earlier connection left open, and keeps the document. The browser lets no
// later connection answer it, but any navigation dismisses it, and one to a fragment loads nothing.
func (t *Tab) Unblock(ctx context.Context) error {
	if printing, err := t.cancelOpenPrint(ctx, ""); printing || err != nil {
		return cmp.Or(err, t.catchUp(ctx))
	}
	t.Send("Page.stopLoading", nil) // a navigation that its server never answers blocks a tab too
	before, err := t.history(ctx)
	if err != nil {
		return err
	}
	here := before.entries[before.current]
	// A new tab that has had no page yet has had no dialog either. It is only slow to start.
	if here.url == "" {
		return t.catchUp(ctx)
	}
	address, _, hadFragment := strings.Cut(here.url, "#")
	// Going to the very same fragment replaces the entry, so the page sees no change at all.
	if address += "#"; hadFragment {
		address = here.url
	}
	if err := t.Do(ctx, "Page.navigate", cdp.Params{"url": address}); err != nil {
		return err
	}
	if err := t.Do(ctx, "Page.getFrameTree", nil); err != nil || hadFragment {
		return err
	}
	return t.undoFragment(ctx, here)
}

func (t *Tab) undoFragment(ctx context.Context, entry historyEntry) error {
	returned := make(chan struct{}, 1)
	defer t.Listen(func(event cdp.Event) {
		if event.Method == "Page.navigatedWithinDocument" && event.Params.Get("url").Str == entry.url {
			notify(returned)
		}
	})()
	if _, err := t.Once(t.Session, "Page.enable", nil).Wait(ctx); err != nil {
		return err
	}
	if err := t.Do(ctx, "Page.navigateToHistoryEntry", cdp.Params{"entryId": entry.id}); err != nil {
		return err
	}
	select {
	case <-returned:
		return nil
	case <-ctx.Done():
		return cdp.Silent(ctx)
	}
}

func notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
