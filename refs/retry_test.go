package refs

import (
	"context"
	"testing"
	"time"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

func TestAPageThatKeepsNavigatingIsNotCalledStuck(t *testing.T) {
	expired, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	for navigations, code := range []string{"no_answer", "page_replaced"} {
		page := &Page{Patience: time.Hour, Deadline: time.Now().Add(time.Hour)}
		err := page.Retry(t.Context(), func() error {
			if navigations--; navigations >= 0 {
				return errReplaced
			}
			page.Deadline = time.Time{}
			return cdp.Silent(expired)
		})
		if !fault.Is(err, code) {
			t.Errorf("got %v, not %s", err, code)
		}
	}
}
