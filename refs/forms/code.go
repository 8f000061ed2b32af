package forms

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
)

// Code returns the whole text of a code editor. Only selecting it all makes the editor give that up, so the caret
// ends up at its end.
func Code(ctx context.Context, page *refs.Page, editor *refs.Element) (string, error) {
	f, text, err := wholeCode(ctx, page, editor)
	if err == nil && f.Secret {
		return "", fault.Failed("secret", "%s holds a secret, which is never shown", f.Label()).WithHint("tabwire fill %s ''    # empties it", f.Ref)
	}
	return text, err
}

// Expect is Page.Expect, but compares a value with the whole text of a code editor, not with the lines that it has drawn.
func Expect(ctx context.Context, page *refs.Page, condition refs.Condition, code string) error {
	if condition.Value == nil {
		return page.Expect(ctx, condition, code)
	}
	rest, target := condition, *condition.Target
	rest.Value, target.Text = nil, condition.Text
	return page.Retry(ctx, func() error {
		if err := page.Expect(ctx, rest, code); err != nil {
			return err
		}
		element, err := page.One(ctx, target)
		if err != nil {
			return err
		}
		switch state, err := element.State(ctx); {
		case err != nil:
			return err
		case !state.InEditor:
			return page.Expect(ctx, condition, code)
		}
		return expectCode(ctx, page, element, *condition.Value, code)
	})
}

func expectCode(ctx context.Context, page *refs.Page, editor *refs.Element, wanted, code string) error {
	f, text, err := wholeCode(ctx, page, editor)
	if err != nil || text == wanted {
		return err
	}
	mismatch := &refs.Mismatch{Expected: "the value " + quote.Text(wanted), Found: quote.Text(quote.Clip(text, shownLength))}
	if f.Secret {
		mismatch = &refs.Mismatch{Expected: "another value in " + f.Label(), Found: "one that is secret"}
	}
	return refs.NotYet(fault.Failed(code, "%w", mismatch).WithHint("tabwire value %s    # prints all of it", f.Ref))
}

func wholeCode(ctx context.Context, page *refs.Page, editor *refs.Element) (f *field, text string, err error) {
	_, err = page.Act(ctx, refs.Acting{}, func() (err error) {
		if f, err = fieldOf(ctx, page, editor); err != nil {
			return err
		}
		if err := f.Call(ctx, "focus", nil, nil); err != nil {
			return err
		}
		now, err := f.editorText(ctx)
		if err == nil && now.Gone {
			return fault.Failed("page_replaced", "the page was replaced meanwhile").WithHint("tabwire snapshot")
		}
		text = now.Value
		return err
	})
	return f, text, err
}
