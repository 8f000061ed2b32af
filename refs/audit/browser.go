package audit

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"tabwire/cdp/console"
	"tabwire/cdp/inflight"
	"tabwire/cdp/issues"
	"tabwire/cdp/stack"
	"tabwire/cdp/traffic"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

func (a *auditor) checkIssues(ctx context.Context) error {
	if !a.wants(issues.CORS, issues.CSP, issues.Cookie, issues.MixedContent) {
		return nil
	}
	found, full, err := issues.Read(ctx, a.page.Tab)
	for _, issue := range found {
		finding := Finding{Kind: issue.Kind, URL: secret.MaskURL(issue.URL), Stack: issue.Source}
		finding.Message, finding.Fix = wordIssue(issue)
		// One refusal may be reported twice, as when the browser asks for a script ahead of the parser.
		if _, known := a.places[finding.key()]; !known {
			a.add(finding)
		}
		a.explained[issue.URL] = a.explained[issue.URL] || (a.wants(issue.Kind) && issue.Kind != issues.Cookie && !issue.Allowed)
	}
	if full {
		a.skip("earlier issues, for which the browser had no room")
	}
	return err
}

func wordIssue(issue issues.Issue) (message, fix string) {
	address, name := shownURL(issue.URL), quote.Line(quote.Clip(issue.Name, 60))
	switch issue.Kind {
	case issues.CORS:
		fix = "have that server allow the request in its Access-Control headers"
		if strings.Contains(issue.Reason, "Origin") {
			fix = "have that server send this origin in Access-Control-Allow-Origin"
		}
		return strings.TrimSpace(address + " was blocked: " + issue.Reason + " " + name), fix
	case issues.CSP:
		what := cmp.Or(address, map[string]string{"kInlineViolation": "inline code", "kEvalViolation": "eval"}[issue.Reason], issue.Reason)
		if issue.Allowed {
			return what + " breaks the report-only " + name, "allow it in the Content-Security-Policy, or stop using it"
		}
		return what + " was blocked by " + name, "allow it in the Content-Security-Policy, or stop using it"
	case issues.Cookie:
		fix = "correct the cookie's attributes"
		if strings.Contains(issue.Reason, "SameSite") {
			fix = "give it SameSite=None; Secure if it must cross sites, and else SameSite=Lax"
		}
		return quote.Text(quote.Clip(issue.Name, 60)) + " of " + address + " was refused: " + strings.TrimPrefix(issue.Reason, "Exclude"), fix
	}
	if issue.Allowed {
		return address + " is insecure", "use https"
	}
	return address + " was blocked as insecure", "use https"
}

const (
	loadFailed   = "Failed to load resource: "
	socketFailed = "WebSocket connection to '"
)

func (a *auditor) checkMessages(ctx context.Context) error {
	if !a.wants(Exception, ConsoleError, FailedRequest, issues.CORS) {
		return nil
	}
	if err := a.checkRequests(ctx); err != nil {
		return err
	}
	record, err := console.Read(ctx, a.page.Tab, "error", false)
	var corsReason string
	for _, message := range record.Messages {
		switch reason, isLoad := strings.CutPrefix(message.Text, loadFailed); {
		case message.Category == "cors" && !isLoad:
			_, corsReason, _ = strings.Cut(message.Text, "CORS policy: ")
		case message.Category == "cors" && a.wants(issues.CORS):
			// The browser raises no issue for a request that nobody watched, and only logs it.
			if !a.explained[message.URL] {
				finding := Finding{Kind: issues.CORS, URL: secret.MaskURL(message.URL)}
				finding.Message, finding.Fix = wordIssue(issues.Issue{Kind: issues.CORS, URL: message.URL, Reason: shownMessage(corsReason)})
				a.add(finding)
			}
		case message.Kind == "exception":
			a.add(Finding{Kind: Exception, Message: shownMessage(message.Thrown()), Stack: message.Stack, Fix: "correct the code there"})
		case message.Kind == "network" && isLoad:
			// The log has what no action saw and Resource Timing lacks, but no method.
			failed := traffic.Exchange{URL: message.URL, Error: reason}
			if _, status, isStatus := strings.Cut(reason, "status of "); isStatus {
				failed.Status, _ = strconv.Atoi(status[:min(len(status), len("404"))])
			}
			if !a.explained[message.URL] {
				a.addRequest(&failed)
			}
		case message.Kind != "console" && strings.HasPrefix(message.Text, socketFailed) && strings.Contains(message.Text, "' failed"):
			address, why, _ := strings.Cut(message.Text[len(socketFailed):], "' failed")
			if !a.explained[address] && !a.explained[secret.MaskURL(address)] {
				a.addRequest(&traffic.Exchange{URL: address, Error: cmp.Or(strings.TrimLeft(why, ": "), "failed")})
			}
		case !isIssue(message):
			if message.Stack == nil && message.Source != "" {
				message.Stack = stack.Stack{{URL: message.Source}}
			}
			a.add(Finding{Kind: ConsoleError, Message: shownMessage(message.Text), Stack: message.Stack, Fix: "mend what it reports"})
		}
	}
	switch {
	case record.Full:
		a.skip("earlier exceptions and errors, for which the browser had no room; use --reload")
	case record.Cleared || a.consoleCleared:
		a.skip("exceptions and errors from before the console was cleared")
	}
	return err
}

// isIssue is true of the browser's own messages that say what an issue does. They are in English in every locale.
func isIssue(message console.Message) bool {
	mentions := func(phrase string) bool { return strings.Contains(message.Text, phrase) }
	return message.Kind != "console" && (mentions("Mixed Content:") || (mentions("Content Security Policy") && (mentions("violates") || mentions("Refused to"))))
}

func (a *auditor) checkRequests(ctx context.Context) error {
	if !a.wants(FailedRequest) {
		return nil
	}
	exchanges, _, err := a.page.Requests(ctx)
	exchanges = slices.DeleteFunc(exchanges, func(e *traffic.Exchange) bool { return a.explained[e.URL] })
	for _, each := range exchanges {
		if a.addRequest(each) {
			a.explained[each.URL] = true
		} else if each.Pending && each.Status == 0 && each.Type != "websocket" {
			a.skip("requests that have had no answer yet")
		}
	}
	return err
}

func (a *auditor) addRequest(e *traffic.Exchange) (failed bool) {
	outcome, fix := quote.Line(quote.Clip(e.Error, 150)), "check the URL, and that its server is up"
	switch {
	case inflight.Excused(e.URL, e.Type, e.Status, e.Error):
		return false
	case e.Status >= http.StatusInternalServerError:
		outcome, fix = strconv.Itoa(e.Status), "mend the server; network --body shows its answer when it is repeated"
	case e.Status >= http.StatusBadRequest:
		outcome, fix = strconv.Itoa(e.Status), "correct the URL or what is sent"
	case e.Error == "":
		return false
	}
	a.add(Finding{Kind: FailedRequest, Message: strings.TrimSpace(quote.Line(e.Method) + " " + shownURL(e.URL) + " " + outcome), URL: secret.MaskURL(e.URL), Fix: fix})
	return true
}
