// Package doctor finds what would make commands fail, and says how to fix each thing. The one thing that it changes is
// a drag that a killed command left open.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/allowlist"
	"tabwire/cdp/chrome"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session"
)

type examination struct {
	pool    *session.Pool
	choice  session.Choice
	timeout time.Duration
}

// Examine runs every check. timeout is how long a browser or tab may take to answer.
func Examine(ctx context.Context, pool *session.Pool, choice session.Choice, timeout time.Duration) []Finding {
	e := examination{pool: pool, choice: choice, timeout: max(timeout, time.Second)}
	findings := []Finding{e.installation()}
	browser, tabs, endpoint := e.endpoint(ctx)
	findings = append(findings, endpoint)
	if browser != nil {
		findings = append(findings, e.version(ctx, browser))
		stuck := inParallel(tabs, func(tab cdp.Target) *Finding { return e.stuck(ctx, browser, tab) })
		findings = append(findings, orFine(stuck, "tabs", fmt.Sprintf("%d open, and none is stuck", len(tabs)))...)
	}
	return slices.Concat(findings, e.share(ctx), e.bookmarks(ctx, tabs), files(pool.Bookmarks.Home))
}

func (e examination) installation() Finding {
	program, err := chrome.Find("")
	if err == nil {
		return Finding{Check: "browser", Level: OK, Message: program.Browser + " at " + program.Executable}
	}
	if e.choice.CDP != "" {
		return failed("browser", Warning, err)
	}
	return failed("browser", Problem, err)
}

func (e examination) endpoint(ctx context.Context) (*cdp.Browser, []cdp.Target, Finding) {
	browser, tabs, err := e.tabsOf(ctx, e.choice)
	if browser == nil && e.choice.CDP == "" && fault.Is(err, "no_browser") {
		return nil, nil, Finding{Check: "endpoint", Level: OK, Message: err.Error() + "; goto starts one on demand"}
	}
	if err != nil {
		return nil, nil, failed("endpoint", Problem, err)
	}
	return browser, tabs, Finding{Check: "endpoint", Level: OK, Message: browser.Endpoint.String() + " answers"}
}

func (e examination) version(ctx context.Context, browser *cdp.Browser) Finding {
	ctx, cancel := context.WithTimeout(ctx, e.timeout)
	defer cancel()
	version, err := browser.Version(ctx)
	name, update := quote.Line(version.Product), "update the browser, or name a newer one in CHROME_PATH"
	switch {
	case err != nil:
		return failed("version", Problem, err)
	case version.Major() == 0:
		return Finding{"version", Warning, fmt.Sprintf("the browser gives no version; tabwire needs Chromium %d or later", cdp.OldestChromium), ""}
	case version.Before(cdp.OldestChromium):
		return Finding{"version", Problem, fmt.Sprintf("%s is older than Chromium %d, the oldest that tabwire works with", name, cdp.OldestChromium), update}
	case version.Before(allowlist.OldestChromium):
		return Finding{"version", Warning, fmt.Sprintf("%s works, but --allow-domains needs Chromium %d", name, allowlist.OldestChromium), update}
	}
	return Finding{Check: "version", Level: OK, Message: fmt.Sprintf("%s; the oldest that works is %d", name, cdp.OldestChromium)}
}

func (e examination) tabsOf(ctx context.Context, choice session.Choice) (*cdp.Browser, []cdp.Target, error) {
	ctx, cancel := context.WithTimeout(ctx, e.timeout)
	defer cancel()
	browser, err := e.pool.Browser(ctx, choice)
	if err != nil {
		return nil, nil, err
	}
	tabs, err := browser.Tabs(ctx)
	return browser, tabs, err
}

func (e examination) stuck(ctx context.Context, browser *cdp.Browser, target cdp.Target) *Finding {
	answers := false
	tab, err := e.pool.Attach(ctx, browser, target.ID)
	if err == nil {
		tab.NoticeEarlierCrash()
		answers, err = tab.Answers(ctx, e.timeout)
	}
	command := "tabwire -t " + session.ShortID(target.ID)
	dragging := false
	if answers {
		dragging, err = e.pool.EndAbandonedDrag(ctx, tab)
	}
	switch {
	case dragging && err == nil:
		return &Finding{"tabs", Warning, session.Describe(target) + " took no input, as a command was killed during a drag; that drag is now cancelled", ""}
	case dragging:
		return &Finding{"tabs", Problem, session.Describe(target) + " takes no input, as a command was killed during a drag", command + " reload"}
	case answers || fault.Is(err, "tab_closed"):
		return nil
	case fault.Is(err, "tab_crashed"):
		return &Finding{"tabs", Problem, session.Describe(target) + " has crashed or was discarded", command + " goto URL"}
	default:
		return &Finding{"tabs", Problem, session.Describe(target) + " does not answer",
			command + " dialog dismiss    # if a script holds it: " + command + " close --tab --dialog accept"}
	}
}

func (e examination) bookmarks(ctx context.Context, open []cdp.Target) []Finding {
	names, err := e.pool.Bookmarks.Names()
	if err != nil {
		return []Finding{failed("bookmarks", Problem, err)}
	}
	dead := inParallel(names, func(name string) *Finding { return e.dead(ctx, name, open) })
	return orFine(dead, "bookmarks", fmt.Sprintf("%d kept, and none is dead", len(names)))
}

func (e examination) dead(ctx context.Context, name string, open []cdp.Target) *Finding {
	bookmark, err := e.pool.Bookmarks.Load(name)
	if err != nil {
		return new(failed("bookmarks", Problem, err))
	}
	isMarked := func(tab cdp.Target) bool { return tab.ID == bookmark.TabID }
	// A browser whose address is not stored whole cannot be asked.
	if bookmark.TabID == "" || bookmark.Browser.Partial || slices.ContainsFunc(open, isMarked) {
		return nil
	}
	if _, tabs, _ := e.tabsOf(ctx, session.Choice{Name: name}); slices.ContainsFunc(tabs, isMarked) {
		return nil
	}
	return &Finding{"bookmarks", Warning, "the tab of session " + name + " is gone",
		"tabwire -s " + quote.Shell(name) + " close    # forgets it; goto gives it a new tab"}
}

// inParallel checks all items at once, so that several stuck ones cost one wait. The findings keep their order.
func inParallel[T any](items []T, check func(T) *Finding) []Finding {
	results := make([]*Finding, len(items))
	var checking sync.WaitGroup
	for i, item := range items {
		checking.Go(func() { results[i] = check(item) })
	}
	checking.Wait()
	var findings []Finding
	for _, result := range results {
		if result != nil {
			findings = append(findings, *result)
		}
	}
	return findings
}
