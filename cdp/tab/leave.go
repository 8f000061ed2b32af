package tab

import (
	"context"
	"errors"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/internal/waits"
)

// No request for this address leaves the browser, and no server has it.
const nowhere = "https://tabwire.invalid/"

// AskToLeave lets the page and its frames ask "Leave site?", which the watch that runs meanwhile answers. The page
// stays in any case, so that several tabs can all be asked before any is closed.
//
// Behind another dialog, the browser skips the question. It asks a page only if it listens for that. One that does,
// and stays busy, gives the error no_answer, and may put the question later, when no command can answer it.
func (t *Tab) AskToLeave(ctx context.Context, timeout time.Duration) error {
	// A busy page would hold up an interceptor on its own session.
	browser, err := t.Browser.SeparateSession(ctx)
	if err != nil {
		return err
	}
	defer browser.Close()
	err = intercept.New(browser).Set(ctx, intercept.Rule{Type: intercept.Document, Decide: func(request intercept.Request) (decision intercept.Decision) {
		if request.URL == nowhere+t.ID {
			decision.Block = errors.New("only the question was wanted")
		}
		return decision
	}})
	if err != nil {
		return err
	}
	return t.leaveFor(ctx, nowhere+t.ID, timeout)
}

// Abandon gives the tab a blank page in place of one whose script does not end. The tab keeps its history and
// sessionStorage. A page that may want to ask "Leave site?" stays, as in AskToLeave.
func (t *Tab) Abandon(ctx context.Context, timeout time.Duration) error {
	if err := t.leaveFor(ctx, "about:blank", timeout); err != nil {
		return err
	}
	return t.catchUp(ctx)
}

func (t *Tab) leaveFor(ctx context.Context, url string, timeout time.Duration) error {
	leaving, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := t.Do(leaving, "Page.navigate", cdp.Params{"url": url})
	if err != nil && t.Err() == nil {
		// Or the page would leave once its script ends.
		stopping, cancel := waits.WithGrace(ctx)
		defer cancel()
		_ = t.Do(stopping, "Page.stopLoading", nil)
	}
	return err
}
