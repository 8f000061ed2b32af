package forms

import (
	"context"
	"strings"
	"unicode/utf8"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// passage is a part of a text, in bytes.
type passage struct{ start, end int }

// replace puts value in the place of the one passage that is old, and checks the whole text afterwards.
func (f *field) replace(ctx context.Context, old, value string, end ending) (Done, error) {
	if !f.is(kindText, kindRich, kindCode) {
		return Done{}, f.wrongKind("not_editable", "holds no text to replace a part of")
	}
	if f.Secret {
		// Whether a passage is there would give the value away, a piece at a time.
		return Done{}, fault.New("secret", "%s holds a secret, which is not searched", f.Label()).WithHint("give the whole value, without --replace")
	}
	old, value = strings.ReplaceAll(old, "\r\n", "\n"), strings.ReplaceAll(value, "\r\n", "\n")
	text, err := f.wholeText(ctx)
	if err != nil {
		return Done{}, err
	}
	at, err := f.locatePassage(text, old)
	if err != nil {
		return Done{}, err
	}
	wanted := text[:at.start] + value + text[at.end:]
	if err := f.canHold(ctx, wanted); err != nil {
		return Done{}, err
	}
	if f.is(kindCode) && utf8.RuneCountInString(value) == 1 {
		at, value = widen(text, at, value)
	}
	switch selected, err := f.selectPassage(ctx, text, at); {
	case err != nil:
		return Done{}, err
	case !selected && f.is(kindText):
		// An e-mail or number input has no selection to set, and is short.
		return f.fill(ctx, wanted, end)
	case !selected:
		return Done{}, fault.New("not_editable", "the passage could not be selected in %s, which is unchanged", f.Label()).
			WithHint("unfold the part that holds it, or give the whole text without --replace")
	}
	if err := f.enter(ctx, value); err != nil {
		return Done{}, err
	}
	if f.is(kindText) {
		now, err := f.endEdit(ctx, wanted, end)
		if err != nil {
			return Done{}, err
		}
		return f.conclude(ctx, wanted, now, func() bool { return f.restore(ctx, now, text) })
	}
	now, err := f.editorText(ctx)
	if err != nil {
		return Done{}, err
	}
	return f.concludeEditor(ctx, text, wanted, now, end)
}

// wholeText focuses the field, and reads all that it holds.
func (f *field) wholeText(ctx context.Context) (string, error) {
	if err := f.locked(); err != nil {
		return "", err
	}
	found, err := f.begin(ctx, "")
	if err != nil || !f.is(kindCode) {
		return found.Value, err
	}
	now, err := f.editorText(ctx)
	return now.Value, err
}

func (f *field) locatePassage(text, old string) (passage, error) {
	// Rich text keeps some of its spaces as non-breaking ones, which nobody can see.
	plain, sought := text, old
	if f.is(kindRich) {
		plain, sought = strings.ReplaceAll(text, "\u00a0", " "), strings.ReplaceAll(old, "\u00a0", " ")
	}
	shown := quote.Text(quote.Clip(old, 60))
	start := strings.Index(plain, sought)
	switch {
	case start < 0:
		return passage{}, fault.New("bad_value", "%s does not hold %s, and is unchanged", f.Label(), shown).
			WithHint("tabwire value %s    # letter case and spacing must be the same", f.Ref)
	case strings.LastIndex(plain, sought) != start:
		return passage{}, fault.New("ambiguous", "%s holds %s %d times, and is unchanged", f.Label(), shown, max(strings.Count(plain, sought), 2)).
			WithHint("give more of the text around it, in both the passage and the value")
	}
	before := utf8.RuneCountInString(plain[:start])
	runes := []rune(text)
	start = len(string(runes[:before]))
	return passage{start, start + len(string(runes[before:before+utf8.RuneCountInString(sought)]))}, nil
}

// widen takes in a neighbouring character, since an editor may treat a lone one as typed and close its bracket.
func widen(text string, at passage, value string) (passage, string) {
	if _, size := utf8.DecodeLastRuneInString(text[:at.start]); size > 0 {
		return passage{at.start - size, at.end}, text[at.start-size:at.start] + value
	}
	_, size := utf8.DecodeRuneInString(text[at.end:])
	return passage{at.start, at.end + size}, value + text[at.end:at.end+size]
}

func (f *field) selectPassage(ctx context.Context, text string, at passage) (selected bool, err error) {
	if f.is(kindCode) {
		return f.selectCode(ctx, text, at)
	}
	if selected, err = selectPassageOp.Call(ctx, f, passageArgs{lengthOf(text[:at.start]), lengthOf(text[:at.end])}); err != nil || !f.is(kindRich) {
		return selected, err
	}
	// Editors learn of a new selection from an event that comes with the next frame.
	f.page.Redraw()
	if err := f.page.Settle(ctx); err != nil {
		return false, err
	}
	return selected, keepsFocusOp.Do(ctx, f, nil)
}
