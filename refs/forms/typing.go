package forms

import (
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/phrase"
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
	text = strings.ReplaceAll(text, "\r\n", "\n")
	var args fieldArgs
	if !how.Clear {
		args.FillLength, args.AtCaret = new(0), true
	}
	return with(ctx, page, target, args, func(f *field) (Done, error) {
		if f.is(kindTerminal) && !how.Clear {
			return f.typeInTerminal(ctx, text, how.Delay)
		}
		if !f.is(kindText, kindPreset, kindRich, kindCode, kindTerminal) {
			return Done{}, f.wrongKind("not_editable", "is not a text field")
		}
		if err := f.locked(); err != nil {
			return Done{}, err
		}
		if how.Clear {
			if _, err := f.fill(ctx, "", keepEditing); err != nil {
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
		if err != nil {
			return Done{}, err
		}
		tags, err := f.typeLines(ctx, text, how.Delay)
		done := f.done()
		done.Tags = tags
		return done, err
	})
}

// typeLines checks the text before each Enter or Tab, as these may send it off or move on to another field.
func (f *field) typeLines(ctx context.Context, text string, delay time.Duration) (tags []string, err error) {
	for text != "" {
		run, key, rest := cutAtKey(text)
		made, err := f.typeRun(ctx, run, delay)
		if tags = append(tags, made...); err != nil || key == "" {
			return tags, err
		}
		if f.isGone() {
			return tags, fault.New("not_editable", "%s left the page, so the rest was not typed", f.Label()).WithHint("tabwire snapshot")
		}
		if err = f.keyAndSettle(ctx, key); err == nil {
			err = f.describe(ctx)
		}
		if text = rest; err == nil && text != "" {
			f, err = f.focusedField(ctx)
		}
		if err != nil {
			return tags, err
		}
	}
	return tags, nil
}

// cutAtKey cuts text around its first line break or tab. Without one, key is "".
func cutAtKey(text string) (run, key, rest string) {
	if at := strings.IndexAny(text, "\n\t"); at >= 0 {
		return text[:at], text[at : at+1], text[at+1:]
	}
	return text, "", ""
}

func (f *field) keyAndSettle(ctx context.Context, key string) error {
	if err := f.keys(ctx, key, 0); err != nil {
		return err
	}
	return f.page.Settle(ctx)
}

// focusedField is the text field that has the focus after Enter or Tab in this one.
func (f *field) focusedField(ctx context.Context) (*field, error) {
	focused, err := f.page.Focused(ctx)
	if err == nil && focused != nil && (focused.Ref != f.Ref || f.isGone()) {
		if f, err = fieldOf(ctx, f.page, focused); err == nil {
			err = f.prepare(ctx)
		}
	}
	if err == nil && (focused == nil || !f.is(kindText, kindPreset, kindRich, kindCode)) {
		err = fault.New("not_editable", "Enter or Tab left the text fields, so the rest was not typed").WithHint("type each field by itself")
	}
	return f, err
}

// typeRun returns the tags that the page has made of the text, if it has.
func (f *field) typeRun(ctx context.Context, run string, delay time.Duration) (tags []string, err error) {
	if run == "" {
		return nil, nil
	}
	before, err := readAndGuardOp.Call(ctx, f, nil)
	if before, err = f.interpret(ctx, before, err); err != nil {
		return nil, err
	}
	send := f.keys
	if f.redrawn {
		send = f.guardedKeys // The guard was on the field that has gone.
	}
	if err := send(ctx, run, delay); err != nil {
		return nil, err
	}
	now, err := f.readBack(ctx)
	switch {
	case err != nil, f.took(ctx, run, before, now):
		return nil, err
	case f.is(kindPreset) && now.Value != before.Value && now.Value != "":
		return nil, f.unconfirmed("it became " + f.shown(now.Value) + ", which the keys do not plainly spell")
	}
	if tags = f.tagsOf(ctx, before.Value+run, now.Value); tags == nil {
		return nil, f.rejected(now.Value)
	}
	return tags, nil
}

// took reports whether typed text arrived whole. The page may add to it, as a mask or a completion does.
func (f *field) took(ctx context.Context, run string, before, now reading) bool {
	switch {
	case now.Joined != nil:
		return strings.Contains(significant(*now.Joined), significant(run))
	case f.is(kindPreset):
		return hasTypedDigits(run, now.Value)
	case before.CaretHidden && isInserted(run, before.Value, now.Value):
		return true
	case f.is(kindText):
		expected := before.Before + run + before.After
		return f.judge(ctx, expected, now.Value) >= reformatted ||
			(inOrder(significant(expected), significant(now.Value)) && inOrder(unspaced(run), phrase.Fold(now.Value)) && now.Value != before.Value)
	}
	return strings.TrimSpace(run) == "" || (now.Value != before.Value && strings.Contains(significant(now.Value), significant(run)))
}

// hasTypedDigits reports whether a date or a time has the digits that were typed into its parts, whose order and
// clock are the browser's.
func hasTypedDigits(run, value string) bool {
	forms := []string{value}
	for _, layout := range []string{"15:04", "2006-01-02T15:04"} {
		if moment, err := time.Parse(layout, value); err == nil {
			forms = append(forms, moment.Format(strings.Replace(layout, "15", "03", 1)))
		}
	}
	return value != "" && slices.ContainsFunc(forms, func(form string) bool {
		return !strings.ContainsFunc(onlyDigits(run), func(digit rune) bool { return strings.Count(run, string(digit)) > strings.Count(form, string(digit)) })
	})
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
