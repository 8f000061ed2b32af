package forms

import (
	"context"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

// guardedKeys keeps the keys from whatever else takes the focus, until the field is next read.
func (f *field) guardedKeys(ctx context.Context, text string, delay time.Duration) error {
	if err := guardKeysOp.Do(ctx, f, nil); err != nil {
		return err
	}
	return f.keys(ctx, text, delay)
}

func (f *field) keys(ctx context.Context, text string, delay time.Duration) error {
	f.sent = "got the keys"
	typist := f.page.Tab.Typist()
	for i, r := range text {
		if i > 0 && delay > 0 {
			select {
			case <-time.After(delay):
			case <-ctx.Done():
				return fault.From(cdp.Silent(ctx)).WithHint("allow more time with --timeout, or shorten --delay")
			}
		}
		err := typist.Press(ctx, tab.KeyFor(r))
		if err == nil && f.needsFrame() {
			err = typist.Flush(ctx)
			f.awaitFrame(ctx)
		}
		if err != nil {
			return err
		}
	}
	return typist.Flush(ctx)
}

// pace follows each key of a run.
func (f *field) pace(ctx context.Context) {
	if f.needsFrame() {
		f.awaitFrame(ctx)
	}
}

// needsFrame counts a key, and now and then says that a widget that redraws at every key must finish a
// frame. Keys go ahead of all of a page's other work, and React throws after 50 updates with no rest between them.
func (f *field) needsFrame() bool {
	const keysPerFrame = 5
	f.pressed++
	return f.pressed%keysPerFrame == 0 && (f.Suggests || f.is(kindStepper))
}

// awaitFrame cannot fail: reading the field back tells what became of it.
func (f *field) awaitFrame(ctx context.Context) { _ = nextFrameOp.Do(ctx, f, nil) }
