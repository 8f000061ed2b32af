package refs

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/view"
)

// Detail is a match with its text and main attributes.
type Detail struct {
	view.Control
	Tag        string            `json:"tag"`
	Text       string            `json:"text"`
	Attributes map[string]string `json:"attributes"`
	Visible    bool              `json:"visible"`
}

// Details describes matches of the latest search.
func (p *Page) Details(ctx context.Context, matches []Match) ([]Detail, error) {
	elements, err := p.Describe(ctx, matches)
	details := []Detail{}
	for rest := elements; len(rest) > 0 && err == nil; {
		frame := rest[0].Frame
		var numbers []int
		for len(numbers) < len(rest) && rest[len(numbers)].Frame == frame {
			numbers = append(numbers, int(rest[len(numbers)].Ref))
		}
		var ofFrame []Detail
		err = frame.Wait(ctx, "details", Args{"refs": numbers}, &ofFrame)
		for i := range ofFrame {
			ofFrame[i].Control, ofFrame[i].Visible = rest[i].Control, rest[i].Visible
		}
		details, rest = slices.Concat(details, ofFrame), rest[len(numbers):]
	}
	return details, err
}

// Attribute returns an attribute's value, and fails if the element does not have it.
func (e *Element) Attribute(ctx context.Context, name string) (string, error) {
	var attribute struct {
		Value *string  `json:"value"`
		Names []string `json:"names"`
	}
	if err := e.Call(ctx, "attribute", Args{"name": name}, &attribute); err != nil {
		return "", err
	}
	if attribute.Value == nil {
		return "", fault.Failed("no_attribute", "%s has no attribute %s", e.Label(), quote.Text(name)).
			WithHint("it has [%s]", quote.Line(strings.Join(attribute.Names, " ")))
	}
	return *attribute.Value, nil
}

// HTML returns the element's markup, shadow roots included, or with inner that of its content.
func (e *Element) HTML(ctx context.Context, inner bool) (html string, err error) {
	err = e.Call(ctx, "html", Args{"inner": inner}, &html)
	return html, err
}
