package forms

import (
	"context"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// Typing says how to type.
type Typing struct {
	Clear bool
	Delay time.Duration // between keys
}

// Type sends text to a field key by key, at its caret or, if it had no focus, at its end.
func Type(ctx context.Context, page *refs.Page, target locator.Locator, text string, how Typing) (Done, error) {
	return with(ctx, page, target, fieldArgs{}, func(f *field) (Done, error) {
		if !f.is(kindText, kindPreset, kindRich, kindCode) {
			return Done{}, f.wrongKind("not_editable", "is not a text field")
		}
		if err := f.locked(); err != nil {
			return Done{}, err
		}
		if how.Clear {
			if _, err := f.fill(ctx, ""); err != nil {
				return Done{}, err
			}
		}
		found, err := f.begin(ctx, "end")
		if err != nil {
			return Done{}, err
		}
		if !found.HadFocus && f.is(kindRich, kindCode) {
			if err = f.selectAll(ctx); err == nil {
				err = f.press(ctx, "ArrowRight")
			}
		}
		if err == nil {
			err = f.typeLines(ctx, strings.ReplaceAll(text, "\r\n", "\n"), how.Delay)
		}
		return f.done(), err
	})
}

// typeLines checks the text before each Enter or Tab, as these may send it off or move on to another field.
func (f *field) typeLines(ctx context.Context, text string, delay time.Duration) error {
	for {
		end := strings.IndexAny(text, "\n\t")
		if end < 0 {
			return f.typeRun(ctx, text, delay)
		}
		if err := f.typeRun(ctx, text[:end], delay); err != nil {
			return err
		}
		if err := f.keys(ctx, text[end:end+1], delay); err != nil {
			return err
		}
		if _, err := f.readBack(ctx); err != nil || end+1 == len(text) {
			return err
		}
		focused, err := f.page.Focused(ctx)
		if err != nil {
			return err
		}
		if focused != nil && focused.Ref != f.Ref {
			if f, err = fieldOf(ctx, f.page, focused); err == nil {
				err = f.checkSecretOrigin(ctx)
			}
			if err != nil {
				return err
			}
		}
		if focused == nil || !f.is(kindText, kindPreset, kindRich, kindCode) {
			return fault.New("not_editable", "Enter or Tab left the text fields, so the rest was not typed").WithHint("type each field by itself")
		}
		text = text[end+1:]
	}
}

func (f *field) typeRun(ctx context.Context, run string, delay time.Duration) error {
	if run == "" {
		return nil
	}
	before, err := f.read(ctx)
	if err == nil {
		err = f.guardedKeys(ctx, run, delay)
	}
	if err != nil {
		return err
	}
	now, err := f.readBack(ctx)
	if err != nil || now.Gone || f.took(run, before, now) {
		return err
	}
	return f.rejected(now.Value)
}

// took reports whether typed text arrived whole. The page may add to it, as a mask or a completion does.
func (f *field) took(run string, before, now reading) bool {
	switch {
	case len(f.Parts) > 0:
		return now.Joined == nil || strings.Contains(significant(*now.Joined), significant(run))
	case f.is(kindPreset):
		return now.Value != ""
	case before.CaretHidden && isInserted(run, before.Value, now.Value):
		return true
	case f.is(kindText):
		expected := before.Before + run + before.After
		return judge(expected, now.Value) != lost ||
			(inOrder(significant(expected), significant(now.Value)) && inOrder(unspaced(run), strings.ToLower(now.Value)) && now.Value != before.Value)
	}
	return strings.TrimSpace(run) == "" || (now.Value != before.Value && strings.Contains(significant(now.Value), significant(run)))
}

// isInserted reports whether now is old with run put in somewhere, or in its place.
func isInserted(run, old, now string) bool {
	for at := range len(old) + 1 {
		if len(now) == len(old)+len(run) && strings.HasPrefix(now[at:], run) && now[:at]+now[at+len(run):] == old {
			return true
		}
	}
	return now == run && now != old
}

// guardedKeys keeps the keys from whatever else takes the focus, until the field is next read.
func (f *field) guardedKeys(ctx context.Context, text string, delay time.Duration) error {
	if err := guardKeysOp.Do(ctx, f, nil); err != nil {
		return err
	}
	return f.keys(ctx, text, delay)
}

func (f *field) keys(ctx context.Context, text string, delay time.Duration) error {
	for i, r := range text {
		if i > 0 && delay > 0 {
			select {
			case <-time.After(delay):
			case <-ctx.Done():
				return fault.From(cdp.Silent(ctx)).WithHint("allow more time with --timeout, or shorten --delay")
			}
		}
		if err := f.page.Tab.Press(ctx, tab.KeyFor(r)); err != nil {
			return err
		}
	}
	return nil
}
