package refs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

// maxListed bounds the candidates that an error names.
const maxListed = 8

// One searches once for the element that a target means: its only visible match or, if none is visible, its
// only match. Use it within Retry.
func (p *Page) One(ctx context.Context, target locator.Locator) (*Element, error) {
	if p.Capture.recalls(target) {
		return p.recall(ctx, target)
	}
	matches, err := p.find(ctx, p.findOne(target))
	if err != nil {
		return nil, err
	}
	return p.oneOf(ctx, target, matches)
}

func (p *Page) findOne(target locator.Locator) findArgs {
	target.Acting = p.action != nil && !p.action.Passive
	return findArgs{Locator: target, Marking: p.Capture.purpose()}
}

func (p *Page) oneOf(ctx context.Context, target locator.Locator, matches []Match) (*Element, error) {
	if matches = PreferInFront(preferVisible(matches)); len(matches) == 0 {
		return nil, NotYet(miss{notFound(target), target})
	}
	elements, err := p.describe(ctx, matches[:min(len(matches), maxListed)], p.Capture.purpose())
	if err != nil {
		return nil, err
	}
	if len(matches) == 1 {
		p.Capture.keep(target, elements[0].mark)
		return elements[0], nil
	}
	var list strings.Builder
	for _, element := range elements {
		list.WriteString("\n  " + element.LabelInRow())
	}
	if len(matches) > len(elements) {
		fmt.Fprintf(&list, "\n  and %d more", len(matches)-len(elements))
	}
	if !matches[0].Visible {
		return nil, NotYet(fault.New("not_visible", "%s matches %d elements, none of them visible:%s", target, len(matches), &list).
			WithHint("%s", hintFor("not_visible")))
	}
	return nil, fault.New("ambiguous", "%s matches %d elements:%s", target, len(matches), &list).
		WithHint("use one of these refs, or add --text or --nth")
}

// Target is the element that a target means, before it has been looked for. An op that is run on it finds it first, as
// One does, and in the same call where nothing has to be decided in between.
type Target struct {
	*Element // once it has been found
	page     *Page
	locator  locator.Locator
}

// Target is for use within Retry.
func (p *Page) Target(target locator.Locator) *Target { return &Target{page: p, locator: target} }

// RunOnElement is how an op of package script reaches the element.
func (t *Target) RunOnElement(ctx context.Context, request script.Request, result any) (err error) {
	p, target := t.page, t.locator
	if p.Capture.recalls(target) || p.Secrecy != nil || target.Nth != nil {
		if t.Element, err = p.One(ctx, target); err == nil {
			err = t.Frame.CheckSecretOrigin(ctx, t.Element)
		}
	} else {
		var matches []Match
		args := p.findOne(target)
		args.Then = &request
		if matches, err = p.find(ctx, args); err == nil {
			t.Element, err = p.oneOf(ctx, target, matches)
		}
		if ran := slices.IndexFunc(matches, func(match Match) bool { return match.then != nil }); err == nil && ran >= 0 {
			return matches[ran].then.decode(result)
		}
	}
	if err != nil {
		return err
	}
	return t.Element.RunOnElement(ctx, request, result)
}

// Await waits until a target means one element.
func (p *Page) Await(ctx context.Context, target locator.Locator) (*Element, error) {
	return p.With(ctx, target, func(*Element) error { return nil })
}

// With finds a target's element and passes it to use, again and again while either fails with NotYet.
func (p *Page) With(ctx context.Context, target locator.Locator, use func(*Element) error) (element *Element, err error) {
	err = p.Retry(ctx, func() error {
		if element, err = p.One(ctx, target); err != nil {
			return err
		}
		if err := element.Frame.CheckSecretOrigin(ctx, element); err != nil {
			return err
		}
		return use(element)
	})
	return element, err
}

func notFound(target locator.Locator) error {
	failure := fault.New("not_found", "nothing matches %s", target)
	if target.Point != nil {
		return failure.WithHint("a point is X,Y in CSS pixels inside the viewport")
	}
	if target.Nth != nil && *target.Nth > 0 {
		all := target
		all.Nth = nil
		return failure.WithHint("--nth counts from 0; to list the matches: tabwire query %s", all)
	}
	last := target.Steps[len(target.Steps)-1]
	if last.Value != "" && last.Engine != "css" && last.Engine != "xpath" {
		return failure.WithHint("tabwire snapshot --find %s", quote.Shell(strings.Fields(last.Value + " _")[0]))
	}
	if last.Engine == "css" && !strings.ContainsAny(last.Value, "#.[:>") && strings.ToLower(last.Value) != last.Value {
		return failure.WithHint("that was read as CSS; to search by words use %s", quote.Shell("text="+last.Value))
	}
	return failure.WithHint("tabwire snapshot")
}
