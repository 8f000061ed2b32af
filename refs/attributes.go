package refs

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	detailsOp   script.Op[refsArgs, []Detail]              = "query.details"
	attributeOp script.ElementOp[attributeArgs, attribute] = "query.attribute"
	htmlOp      script.ElementOp[htmlArgs, string]         = "query.html"
)

type refsArgs struct {
	Refs []int `json:"refs"`
}

type attributeArgs struct {
	Name string `json:"name"`
}

type attribute struct {
	Value *string  `json:"value"`
	Names []string `json:"names"` // of all that the element has
}

type htmlArgs struct {
	Inner bool `json:"inner"`
}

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
		ofFrame, err = detailsOp.Query(ctx, frame, refsArgs{numbers})
		for i := range ofFrame {
			ofFrame[i].Control, ofFrame[i].Visible = rest[i].Control, rest[i].Visible
		}
		details, rest = slices.Concat(details, ofFrame), rest[len(numbers):]
	}
	return details, err
}

// Attribute returns an attribute's value, and fails if the element does not have it.
func (e *Element) Attribute(ctx context.Context, name string) (string, error) {
	attribute, err := attributeOp.Call(ctx, e, attributeArgs{name})
	if err != nil {
		return "", err
	}
	if attribute.Value == nil {
		return "", fault.New("no_attribute", "%s has no attribute %s", e.Label(), quote.Text(name)).
			WithHint("it has [%s]", quote.Line(strings.Join(attribute.Names, " ")))
	}
	return *attribute.Value, nil
}

// HTML returns the element's markup, shadow roots included, or with inner that of its content.
func (e *Element) HTML(ctx context.Context, inner bool) (string, error) {
	return htmlOp.Call(ctx, e, htmlArgs{inner})
}
