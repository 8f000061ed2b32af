package refs

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/refs/locator"
	"tabwire/refs/view"
)

// Fill replaces a field's value, and reads it back.
func (p *Page) Fill(ctx context.Context, target locator.Locator, value string) (*Element, error) {
	element, err := p.With(ctx, target, func(element *Element) error {
		if _, err := element.Reach(ctx, Aim{}); err != nil {
			return err
		}
		return element.Call(ctx, "beginFill", nil, nil)
	})
	if err != nil {
		return nil, err
	}
	if err := p.Tab.Insert(ctx, value); err != nil {
		return nil, err
	}
	var field struct {
		Value   string       `json:"value"`
		Control view.Control `json:"control"`
	}
	if err := element.Call(ctx, "filledValue", nil, &field); err != nil {
		return nil, Final(err)
	}
	if element.Control = field.Control; field.Value != value {
		return nil, fault.Failed("value_rejected", "the field did not take the value; it is now %s", element.Control).
			WithHint("check the field's format and length")
	}
	return element, nil
}
