package refs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/locator"
)

func (p *Page) testTarget(ctx context.Context, condition Condition) (*Mismatch, error) {
	if condition.Target == nil {
		return nil, nil
	}
	target := *condition.Target
	if condition.wantsAbsence() || condition.Count != nil {
		target = condition.targetWithText()
	}
	matches, err := p.Find(ctx, target)
	if err != nil && (!fault.Is(err, "stale_ref") || !condition.wantsAbsence()) {
		return nil, err
	}
	visible := OnlyVisible(matches)
	found := fmt.Sprintf("%d matching, %d visible", len(matches), len(visible))
	if condition.Count != nil {
		if condition.State == "visible" {
			matches = visible
		}
		return mismatchUnless(len(matches) == *condition.Count, fmt.Sprintf("%d of %s", *condition.Count, target), found), nil
	}
	switch condition.State {
	case "hidden":
		return mismatchUnless(len(visible) == 0, target.String()+" to be hidden", found), nil
	case "detached":
		return mismatchUnless(len(matches) == 0, target.String()+" to be gone", found), nil
	case "attached":
		visible = matches
	case "":
		if condition.Attribute != nil { // A meta tag or a closed panel has attributes too.
			visible = matches
		}
	}
	if len(visible) == 0 {
		if len(matches) == 0 {
			found = "nothing that matches"
		}
		absent := differs(target.String()+" to be "+cmp.Or(condition.State, "visible"), found)
		absent.unanswered = condition.asksOfElement()
		return absent, nil
	}
	return p.testContent(ctx, condition)
}

// testContent passes if any match has the text. A value or a state is asked of one element only.
func (p *Page) testContent(ctx context.Context, condition Condition) (*Mismatch, error) {
	target := *condition.Target
	asksState := condition.AsksState()
	if condition.Text != "" {
		target = condition.targetWithText()
		withText, err := p.Find(ctx, target)
		if condition.State != "attached" {
			withText = OnlyVisible(withText)
		}
		if err != nil {
			return nil, err
		}
		if len(withText) == 0 {
			return p.textMismatch(ctx, condition)
		}
	}
	if condition.Value == nil && !asksState {
		return nil, nil
	}
	element, state, err := p.stateFor(ctx, target, condition)
	switch {
	case err != nil:
		return nil, err
	case strings.HasSuffix(condition.State, "checked") && state.Checked == nil:
		return unanswered(target.String()+" to be "+condition.State, element.String()), nil
	case asksState && !state.Is(condition.State):
		return differs(target.String()+" to be "+condition.State, element.String()), nil
	case condition.Value == nil || (state.Value != nil && *state.Value == *condition.Value) || slices.Contains(state.Labels, *condition.Value):
		return nil, nil
	case state.Secret:
		return differs("another value in "+element.Label(), "one that is secret"), nil
	case state.Value == nil:
		return unanswered("a field", element.Label()), nil
	}
	return differs("the value "+quote.Text(*condition.Value), excerpt(*state.Value)), nil
}

func (p *Page) textMismatch(ctx context.Context, condition Condition) (*Mismatch, error) {
	matches, err := p.Find(ctx, *condition.Target)
	if err != nil || len(matches) == 0 {
		return nil, cmp.Or(err, replaced())
	}
	elements, err := p.Describe(ctx, preferVisible(matches)[:1])
	if err != nil {
		return nil, err
	}
	state, err := elements[0].State(ctx)
	return differs("the text "+quote.Text(condition.Text)+" in "+condition.Target.String(), quote.Text(state.Text)), err
}

// stateFor finds a target and reads its state, with all of an editor's code if the condition asks about its value.
func (p *Page) stateFor(ctx context.Context, target locator.Locator, condition Condition) (*Element, State, error) {
	element, err := p.One(ctx, target)
	if err != nil {
		return nil, State{}, err
	}
	state, err := element.State(ctx)
	if err == nil && state.InEditor && (condition.Value != nil || condition.Pattern.isFor(InValue)) {
		err = condition.ReadCode(ctx, p, element, &state)
	}
	return element, state, err
}
