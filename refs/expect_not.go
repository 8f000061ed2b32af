package refs

import (
	"cmp"
	"context"
	"fmt"

	"tabwire/internal/quote"
)

// testOpposite passes only on a real no. Of an element that is missing, nothing is known but that.
func (p *Page) testOpposite(ctx context.Context, condition Condition) (*Mismatch, error) {
	condition.Not = false
	mismatch, err := p.Test(ctx, condition)
	switch {
	case err != nil:
		return nil, err
	case mismatch == nil:
		return differs("not "+condition.Checks()[0], "that it holds"), nil
	case mismatch.unanswered:
		return mismatch, nil
	}
	return nil, nil
}

// asksOfElement reports whether the condition asks more of its target than whether it is there.
func (c Condition) asksOfElement() bool {
	return c.AsksState() || c.Text != "" || c.Value != nil || c.Attribute != nil || c.Pattern.isFor(InText, InValue)
}

// Checks words each question that the condition asks.
func (c Condition) Checks() (checks []string) {
	add := func(asked bool, words func() string) {
		if asked {
			checks = append(checks, words())
		}
	}
	where := "the page"
	if c.Target != nil {
		where = c.Target.String()
	}
	add(c.URL != "", func() string { return "a URL like " + quote.Text(c.URL) })
	add(c.Title != "", func() string { return "a title with " + quote.Text(c.Title) })
	add(c.Script != nil, func() string { return "the script to give a true value" })
	add(c.Count != nil, func() string { return fmt.Sprintf("%d of %s", *c.Count, where) })
	add(c.Count == nil && c.Text != "", func() string { return "the text " + quote.Text(c.Text) + " in " + where })
	add(c.Value != nil, func() string { return "the given value in " + where })
	add(c.Attribute != nil && !c.Pattern.isFor(InAttribute), func() string { return c.Attribute.String() + " on " + where })
	add(c.Pattern != nil, c.Pattern.expected)
	add(c.AsksState() || (c.Target != nil && c.Count == nil && !c.asksOfElement()), func() string {
		return where + " to be " + cmp.Or(c.State, "visible")
	})
	return checks
}
