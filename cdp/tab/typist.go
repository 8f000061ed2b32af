package tab

import (
	"context"
	"time"

	"tabwire/cdp"
)

const (
	// A browser that answers within this time is near.
	nearDelay = 6 * time.Millisecond
	// keyGap leaves a far page about the time between keys that a near one has.
	keyGap = 4 * time.Millisecond
	// mostUnderWay bounds the keys that are sent to a browser that does not answer at all.
	mostUnderWay = 100
)

// Typist presses a run of keys. In a near browser each waits for the one before. For a far one they are only spaced out,
// so that the link's delay is paid once for the run.
type Typist struct {
	tab      *Tab
	underWay [][]*cdp.Pending
	// timing is a call that the browser answers itself, so that a slow page is not taken for a slow link.
	timing  *cdp.Pending
	started time.Time
	delay   time.Duration // the link's, as far as it is known
}

// Typist returns one for a run of keys, which must end with Flush.
func (t *Tab) Typist() *Typist { return &Typist{tab: t} }

// Press may return before the page has had the key.
func (t *Typist) Press(ctx context.Context, key Key) error {
	if key.Name == "Enter" {
		if err := t.Flush(ctx); err != nil {
			return err
		}
		return t.tab.Press(ctx, key)
	}
	if t.started.IsZero() {
		t.started, t.timing = time.Now(), t.tab.Send("Target.getTargetInfo", nil)
	}
	sent := []*cdp.Pending{t.tab.sendKey(key, 0, true), t.tab.sendKey(key, 0, false)}
	t.underWay = append(t.underWay, sent)
	gap := time.After(max(keyGap, nearDelay-time.Since(t.started)))
	if t.timing != nil {
		select {
		case <-t.timing.Done():
			t.timing = nil
		case <-gap:
			return t.awaitAllBut(ctx, mostUnderWay)
		}
		t.delay = time.Since(t.started)
	}
	mayBeUnderWay := 0
	if t.delay > nearDelay {
		mayBeUnderWay = int(t.delay / keyGap)
	}
	if err := t.awaitAllBut(ctx, mayBeUnderWay); err != nil {
		return err
	}
	select {
	case <-gap:
	case <-sent[1].Done():
	}
	return nil
}

// Flush waits until the page has had every key.
func (t *Typist) Flush(ctx context.Context) error { return t.awaitAllBut(ctx, 0) }

func (t *Typist) awaitAllBut(ctx context.Context, latest int) error {
	for ; len(t.underWay) > latest; t.underWay = t.underWay[1:] {
		if err := cdp.WaitAll(ctx, t.underWay[0]...); err != nil {
			return err
		}
	}
	return nil
}
