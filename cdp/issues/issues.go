// Package issues reads what the browser itself has found wrong with a tab's documents: the Issues panel of DevTools.
package issues

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/stack"
	"tabwire/cdp/tab"
)

// The kinds of issue that are read. The browser's advice and notices of deprecation are not.
const (
	CORS         = "cors"
	CSP          = "csp"
	Cookie       = "cookie"
	MixedContent = "mixed_content"
)

// The browser keeps this many issues of a page, and drops the oldest.
const recordHolds = 1000

// Issue is something that the browser has refused to do.
type Issue struct {
	Kind string
	// URL is what was asked for, if anything. It is not masked.
	URL string
	// Reason is in the protocol's words: MissingAllowOriginHeader, kInlineViolation, ExcludeSameSiteNoneInsecure.
	Reason string
	// Name is that of the header, directive or cookie concerned.
	Name string
	// Allowed says that the browser only took note, as under a report-only policy.
	Allowed bool
	Source  stack.Stack
}

// Read returns the issues of a tab and its frames, and says whether earlier ones may be missing.
func Read(ctx context.Context, open *tab.Tab) (found []Issue, full bool, err error) {
	var mu sync.Mutex
	var events []cdp.Event
	t, done, err := open.Replay(ctx, []string{"Audits"}, func(_ *tab.Tab, event cdp.Event) {
		if event.Method == "Audits.issueAdded" {
			mu.Lock()
			defer mu.Unlock()
			events = append(events, event)
		}
	})
	if err != nil {
		return nil, false, err
	}
	defer done()
	mu.Lock()
	heard := slices.Clone(events)
	mu.Unlock()
	mapper := stack.NewMapper(t)
	for _, event := range heard {
		if issue, ok := parse(event.Params.Get("issue")); ok {
			issue.Source = mapper.Map(ctx, t.SessionOf(event), issue.Source)
			found = append(found, issue)
		}
	}
	return found, len(heard) >= recordHolds, nil
}

func parse(issue gjson.Result) (found Issue, ok bool) {
	switch details := issue.Get("details.@values.0"); issue.Get("code").Str {
	case "CorsIssue":
		status := details.Get("corsErrorStatus")
		found = Issue{Kind: CORS, URL: details.Get("request.url").Str, Reason: status.Get("corsError").Str, Name: status.Get("failedParameter").Str}
		return found, !details.Get("isWarning").Bool()
	case "ContentSecurityPolicyIssue":
		found = Issue{
			Kind: CSP, URL: details.Get("blockedURL").Str, Reason: details.Get("contentSecurityPolicyViolationType").Str,
			Name: details.Get("violatedDirective").Str, Allowed: details.Get("isReportOnly").Bool(),
		}
		if source := stack.OfCall(details.Get("sourceCodeLocation")); source.URL != "" {
			found.Source = stack.Stack{source}
		}
		return found, true
	case "CookieIssue":
		// A line that could not be read has the cookie's value too.
		name, _, hasName := strings.Cut(details.Get("rawCookieLine").Str, "=")
		if !hasName || strings.Contains(name, ";") {
			name = ""
		}
		found = Issue{
			Kind: Cookie, URL: cmp.Or(details.Get("cookieUrl").Str, details.Get("request.url").Str),
			Reason: details.Get("cookieExclusionReasons.0").Str, Name: cmp.Or(details.Get("cookie.name").Str, name),
		}
		return found, found.Reason != ""
	case "MixedContentIssue":
		reason := details.Get("resolutionStatus").Str
		return Issue{Kind: MixedContent, URL: details.Get("insecureURL").Str, Reason: reason, Allowed: reason != "MixedContentBlocked"}, true
	}
	return Issue{}, false
}
