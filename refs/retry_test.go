package refs

import (
	"context"
	"testing"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

func TestAPageThatKeepsNavigatingIsNotCalledStuck(t *testing.T) {
	expired, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	for navigations, code := range []string{"no_answer", "page_replaced"} {
		page := &Page{Tab: &tab.Tab{Requests: inflight.New(nil)}, ElementTimeout: time.Hour, Deadline: time.Now().Add(time.Hour)}
		err := page.Retry(t.Context(), func() error {
			if navigations--; navigations >= 0 {
				return replaced()
			}
			page.Deadline = time.Time{}
			return cdp.Silent(expired)
		})
		if !fault.Is(err, code) {
			t.Errorf("got %v, not %s", err, code)
		}
	}
}

func TestInputIsNeverRepeated(t *testing.T) {
	for name, each := range map[string]struct {
		send     func(*Page)
		attempts int
	}{
		"nothing sent":       {func(*Page) {}, 3},
		"by the protocol":    {func(p *Page) { p.Tab.Requests.Inputs.Add(1) }, 1},
		"by the script":      {func(p *Page) { p.scriptedInputs++ }, 1},
		"stopped by a guard": {func(p *Page) { p.Tab.Requests.Inputs.Add(2); p.interceptedInputs += 2 }, 3},
	} {
		for _, failure := range []error{NotYet(fault.New("covered", "covered")), replaced()} {
			page, attempts := &Page{Tab: &tab.Tab{Requests: inflight.New(nil)}, ElementTimeout: time.Hour, Deadline: time.Now().Add(time.Hour)}, 0
			attempt := func() error {
				if attempts++; attempts == 3 {
					return nil
				}
				each.send(page)
				return failure
			}
			_ = page.Retry(t.Context(), func() error { return page.Retry(t.Context(), attempt) })
			if attempts != each.attempts {
				t.Errorf("%s, failing with %q: %d attempts, not %d", name, failure, attempts, each.attempts)
			}
		}
	}
}
