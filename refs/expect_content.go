package refs

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"tabwire/internal/phrase"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/refs/script"
)

// Attribute is one that an element should have. With no Value, any will do.
type Attribute struct {
	Name  string
	Value *string
}

// Pattern is a regular expression, and where it should match.
type Pattern struct {
	*regexp.Regexp
	In string
}

// What a Pattern can look in. The text is the target's, or else the page's.
const (
	InText      = "text"
	InValue     = "value"
	InAttribute = "attribute"
	InTitle     = "title"
	InURL       = "url"
)

func (p *Pattern) isFor(subjects ...string) bool { return p != nil && slices.Contains(subjects, p.In) }

func (p *Pattern) expected() string {
	return "the " + p.In + " to match /" + quote.Line(p.String()) + "/"
}

// test passes if any of the texts matches.
func (p *Pattern) test(texts ...string) *Mismatch {
	return mismatchUnless(slices.ContainsFunc(texts, p.MatchString), p.expected(), excerpt(texts[0]))
}

func excerpt(text string) string { return quote.Text(quote.Clip(text, foundTextLimit)) }

const (
	pageTextOp  script.Op[script.None, frameText]     = "query.pageText"
	shownTextOp script.ElementOp[script.None, string] = "query.shownText"
)

type frameText struct {
	Text   string   `json:"text"`
	Frames []string `json:"frames"`
}

func (p *Page) testTitle(ctx context.Context, condition Condition) (*Mismatch, error) {
	if condition.Title == "" {
		return nil, nil
	}
	facts, err := p.scope.Facts(ctx)
	if err != nil {
		return nil, err
	}
	return mismatchUnless(strings.Contains(phrase.Fold(facts.Title), phrase.Fold(condition.Title)), "a title with "+quote.Text(condition.Title), excerpt(facts.Title)), nil
}

func (p *Page) testAttribute(ctx context.Context, condition Condition) (*Mismatch, error) {
	wanted := condition.Attribute
	if wanted == nil {
		return nil, nil
	}
	element, err := p.One(ctx, condition.targetWithText())
	if err != nil {
		return nil, err
	}
	found, err := attributeOp.Call(ctx, element, attributeArgs{wanted.Name})
	switch expected := wanted.String() + " on " + element.Label(); {
	case err != nil:
		return nil, err
	case found.Value == nil:
		return differs(expected, "only ["+quote.Line(strings.Join(found.Names, " "))+"]"), nil
	case wanted.Value == nil && !condition.Pattern.isFor(InAttribute):
		return nil, nil
	case *found.Value == secret.Mask:
		return unanswered(expected, "one that is secret"), nil
	case wanted.Value == nil:
		return condition.Pattern.test(*found.Value), nil
	default:
		return mismatchUnless(*found.Value == *wanted.Value, expected, excerpt(*found.Value)), nil
	}
}

func (a *Attribute) String() string {
	if a.Value == nil {
		return "the attribute " + quote.Line(a.Name)
	}
	return "the attribute " + quote.Line(a.Name) + "=" + quote.Text(*a.Value)
}

func (p *Page) testPattern(ctx context.Context, condition Condition) (*Mismatch, error) {
	var (
		texts []string
		err   error
	)
	switch pattern := condition.Pattern; {
	case pattern.isFor(InValue):
		return p.testValuePattern(ctx, condition)
	case pattern.isFor(InTitle, InURL):
		var facts Facts
		facts, err = p.scope.Facts(ctx)
		if texts = []string{facts.Title}; pattern.In == InURL {
			texts[0] = facts.URL
		}
	case pattern.isFor(InText) && condition.Target != nil:
		texts, err = p.targetTexts(ctx, condition)
	case pattern.isFor(InText):
		err = p.scope.Descend(ctx, func(frame *Frame) ([]string, error) {
			shown, err := pageTextOp.Query(ctx, frame, nil)
			texts = append(texts, shown.Text)
			return shown.Frames, err
		})
	default:
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return condition.Pattern.test(texts...), nil
}

// targetTexts has at least one text.
func (p *Page) targetTexts(ctx context.Context, condition Condition) (texts []string, err error) {
	matches, err := p.Find(ctx, condition.targetWithText())
	if matches = OnlyVisible(matches); err == nil && len(matches) == 0 {
		err = replaced()
	}
	if err != nil {
		return nil, err
	}
	elements, err := p.Describe(ctx, matches)
	for i := 0; err == nil && i < len(elements); i++ {
		var text string
		text, err = shownTextOp.Call(ctx, elements[i], nil)
		texts = append(texts, text)
	}
	return texts, err
}

func (p *Page) testValuePattern(ctx context.Context, condition Condition) (*Mismatch, error) {
	element, state, err := p.stateFor(ctx, condition.targetWithText(), condition)
	switch {
	case err != nil:
		return nil, err
	case state.Value == nil:
		return unanswered("a field", element.Label()), nil
	case state.Secret:
		// Pattern by pattern, the answers would spell it out.
		return unanswered(condition.Pattern.expected(), "one that is secret, which only --value compares"), nil
	}
	return condition.Pattern.test(append([]string{*state.Value}, state.Labels...)...), nil
}
