package refs

import (
	"strconv"
	"time"

	"tabwire/cdp/tab"
)

// A request that has outlasted its action is no longer seen, and may be answered for this long.
const unseenRequestLasts = time.Minute

func (p *Page) noteUnfinished(outcome Outcome) {
	lasts := 2 * time.Duration(outcome.Unawaited.Timeout) * time.Millisecond // It may go on to ask its server.
	if len(outcome.StillLoading) > 0 || outcome.Unawaited.Changing {
		lasts = unseenRequestLasts
	}
	if until := time.Now().Add(lasts); lasts > 0 && until.After(p.unfinishedUntil()) {
		_ = p.Tab.Store.Write(tab.UnfinishedKey, strconv.FormatInt(until.UnixMilli(), 10)) // A full disk need not fail the action.
	}
}

func (p *Page) unfinishedUntil() time.Time {
	until, _ := strconv.ParseInt(p.Tab.Store.Read(tab.UnfinishedKey), 10, 64) // None is long ago.
	return time.UnixMilli(until)
}

// HasWorkUnderWay reports whether the action under way, or an earlier one, has set off something that is yet to end.
func (p *Page) HasWorkUnderWay() bool {
	return len(p.Watch().Effects().StillLoading) > 0 || time.Now().Before(p.unfinishedUntil())
}
