package doctor

import (
	"context"
	"fmt"
	"strings"

	"tabwire/cdp"
	"tabwire/session"
)

// share says what a running tabwire share offers, or that one would spare the person the browser's question.
func (e examination) share(ctx context.Context) []Finding {
	if running, err := e.pool.Shared(); running == nil && err == nil {
		if !strings.EqualFold(e.choice.CDP, "auto") {
			return nil
		}
		return []Finding{{"share", Warning, "none is running, so the browser asks at every command", "tabwire share -m TEXT    # in a terminal of your own"}}
	}
	browser, tabs, err := e.tabsOf(ctx, session.Choice{Name: e.choice.Name, CDP: cdp.SharedName})
	if err != nil {
		return []Finding{failed("share", Problem, err)}
	}
	message := fmt.Sprintf("it is running for --cdp shared and auto; tabs shared: %d", len(tabs))
	if browser.Endpoint.ReadOnly() {
		message += ", read-only"
	}
	return []Finding{{Check: "share", Level: OK, Message: message}}
}
