package cdp

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
)

// statusError is an HTTP answer other than the one asked for: something is there, and another way in may work.
type statusError struct {
	status int
	body   string // its start, which may repeat the request's tokens
}

func (e *statusError) Error() string {
	return fmt.Sprintf("it answered %d %s", e.status, http.StatusText(e.status))
}

func isStatusError(err error) bool {
	_, answered := errors.AsType[*statusError](err)
	return answered
}

// noTarget tells Chrome's answer for a page socket whose tab is gone.
func (e *statusError) noTarget() bool { return strings.Contains(e.body, "No such target id") }

// declined tells Chrome's answer for a connection that the person did not allow.
func (e *statusError) declined() bool { return strings.Contains(e.body, "Connection rejected") }

// fromWebDriver tells the W3C form of an error, which chromedriver and Selenium give for a path that is not theirs.
func (e *statusError) fromWebDriver() bool {
	return gjson.Get(e.body, "value.error").Str == "unknown command"
}

// wrongPath reports whether the answer says no more than that the request went to the wrong place.
func (e *statusError) wrongPath() bool {
	return e.status < http.StatusBadRequest || e.status == http.StatusNotFound || e.status == http.StatusMethodNotAllowed ||
		e.status == http.StatusUpgradeRequired
}

// reason is what the body says to a person: a JSON error's message, a page's title, or plain text.
func (e *statusError) reason() string {
	body := strings.TrimSpace(e.body)
	if strings.HasPrefix(body, "<") {
		_, rest, _ := strings.Cut(body, "<title>")
		title, _, _ := strings.Cut(rest, "</title>")
		return html.UnescapeString(title)
	}
	for _, key := range []string{"message", "error.message", "detail", "error"} {
		if text := gjson.Get(body, key).Str; text != "" && body[0] == '{' {
			return text
		}
	}
	return body
}

// explainRefusal words an HTTP answer that gave no browser.
func (b *Browser) explainRefusal(answer *statusError) error {
	said := answer.Error()
	if reason := answer.reason(); reason != "" && answer.status >= http.StatusBadRequest && !strings.EqualFold(reason, http.StatusText(answer.status)) {
		said += ": " + b.Endpoint.quoted(reason)
	}
	refused := fault.New("endpoint_refused", "%s refuses the connection: %s", b.Endpoint, said)
	switch status := answer.status; {
	case answer.declined() && b.asks.Load():
		return fault.New("not_approved", "the connection was declined in the browser").
			WithHint("run the command again and press Allow, or use a managed profile, which never asks: tabwire --profile default goto URL")
	case answer.fromWebDriver():
		return fault.New("bad_endpoint", "%s is a WebDriver server, such as chromedriver, and not a browser", b.Endpoint).
			WithHint("give --cdp the goog:chromeOptions.debuggerAddress, or the se:cdp, in the capabilities of its session")
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return refused.WithHint("check the token in the --cdp URL, or pass one with --cdp-header 'Authorization: Bearer TOKEN'")
	case status == http.StatusPaymentRequired:
		return refused.WithHint("check the plan and the credit of the account at that service")
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		return fault.New("no_browser", "%s has no browser to give: %s", b.Endpoint, said).WithHint("try again in a while")
	case !answer.wrongPath():
		return refused.WithHint("check the --cdp URL and its parameters against what the service asks for")
	case !b.Endpoint.Plain():
		return fault.New("bad_endpoint", "%s has no browser at that address: %s", b.Endpoint, said).
			WithHint("get a new URL: a hosted session's ends with the session, and a browser's changes each time it starts")
	}
	return fault.New("bad_endpoint", "%s is not a browser's debugging endpoint: %s", b.Endpoint, said).WithHint("check the port")
}

// moreTelling picks, of two refusals, the one that is not just about the path. The first wins a tie.
func moreTelling(first, second error) error {
	a, _ := errors.AsType[*statusError](first)
	b, _ := errors.AsType[*statusError](second)
	if a != nil && b != nil && a.wrongPath() && !b.wrongPath() {
		return second
	}
	return cmp.Or(first, second)
}
