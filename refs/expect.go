package refs

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

const foundTextLimit = 200

// Condition is something that should hold in the page. All the parts that are set must hold together.
type Condition struct {
	Target *locator.Locator
	State  string // of the target: visible, hidden, attached, detached, enabled, disabled, checked or unchecked
	Text   string // in the target, or else anywhere on the page; with State hidden or detached, nowhere
	Value  *string
	Count  *int
	URL    string // a part of the URL, or a pattern with *
	Title  string // a part of it
	Script *Script
	// Attribute is one that the target has.
	Attribute *Attribute
	Pattern   *Pattern
	// Not asks for the opposite.
	Not bool
	// OnText is told the passage in which Text was found, in a search of the whole page.
	OnText func(passage string)
	// ReadCode completes the state of a code editor, for a Value to be compared with.
	ReadCode func(context.Context, *Page, *Element, *State) error
}

// Mismatch is how the page differs from a condition.
type Mismatch struct {
	Expected string `json:"expected"`
	Found    string `json:"found"`
	// unanswered says that there was nothing to ask, so that the opposite does not hold either.
	unanswered bool
}

func (m *Mismatch) Error() string { return "expected " + m.Expected + ", found " + m.Found }

// Expect waits until a condition holds, across navigations. If it never does, the error wraps the last *Mismatch.
func (p *Page) Expect(ctx context.Context, condition Condition, code string) error {
	return p.Retry(ctx, func() error {
		mismatch, err := p.Test(ctx, condition)
		if err != nil || mismatch == nil {
			return err
		}
		// What is waited for may need frames and timers, which a hidden tab does not get.
		p.Tab.Wake()
		return NotYet(fault.New(code, "%w", mismatch).WithHint("tabwire snapshot    # or allow more time with --timeout"))
	})
}

// Test looks once, and returns nil if the condition holds.
func (p *Page) Test(ctx context.Context, condition Condition) (*Mismatch, error) {
	if condition.Not {
		return p.testOpposite(ctx, condition)
	}
	for _, test := range []func(context.Context, Condition) (*Mismatch, error){
		p.testURL, p.testTitle, p.testTarget, p.testPageText, p.testAttribute, p.testPattern, p.testScript,
	} {
		if mismatch, err := test(ctx, condition); mismatch != nil || err != nil {
			return mismatch, err
		}
	}
	return nil, nil
}

func (p *Page) testURL(ctx context.Context, condition Condition) (*Mismatch, error) {
	if condition.URL == "" {
		return nil, nil
	}
	facts, err := p.scope.Facts(ctx)
	if err != nil || URLMatches(condition.URL, facts.URL) {
		return nil, err
	}
	// A pattern may spell "Blue mug" as people and variables do.
	if decoded, err := url.QueryUnescape(facts.URL); err == nil && URLMatches(condition.URL, decoded) {
		return nil, nil
	}
	return differs("a URL like "+quote.Text(condition.URL), quote.Line(facts.URL)), nil
}

// URLMatches reports whether a URL contains pattern. With a * in it, the pattern must instead reach to the URL's
// end, its query and fragment aside, and * stands for any text.
func URLMatches(pattern, url string) bool {
	if !strings.Contains(pattern, "*") {
		return strings.Contains(url, pattern)
	}
	pieces := strings.Split(strings.ToValidUTF8(pattern, ""), "*")
	for i, piece := range pieces {
		pieces[i] = regexp.QuoteMeta(piece)
	}
	return regexp.MustCompile(strings.Join(pieces, ".*") + `([?#].*)?$`).MatchString(url)
}

func (c Condition) wantsAbsence() bool { return c.State == "hidden" || c.State == "detached" }

// AsksState reports whether State is more than whether the target is there.
func (c Condition) AsksState() bool {
	return !slices.Contains([]string{"", "visible", "attached", "hidden", "detached"}, c.State)
}

// targetWithText narrows the target to the matches that have the text. Only a question about the document counts text that cannot be seen.
func (c Condition) targetWithText() locator.Locator {
	target := *c.Target
	inDocument := c.State == "attached" || c.State == "detached" || (c.Count != nil && c.State != "visible")
	target.Text, target.Seen = c.Text, c.Text != "" && !inDocument
	return target
}

const hasTextOp script.Op[hasTextArgs, pageText] = "query.hasText"

type hasTextArgs struct {
	Text string `json:"text"`
}

type pageText struct {
	Found   bool     `json:"found"`
	Excerpt string   `json:"excerpt"`
	Frames  []string `json:"frames"`
}

func (p *Page) testPageText(ctx context.Context, condition Condition) (*Mismatch, error) {
	if condition.Target != nil || condition.Text == "" {
		return nil, nil
	}
	var shown []string
	found := false
	err := p.scope.Descend(ctx, func(frame *Frame) ([]string, error) {
		page, err := hasTextOp.Query(ctx, frame, hasTextArgs{condition.Text})
		if page.Found && !found && condition.OnText != nil {
			condition.OnText(page.Excerpt)
		}
		found, shown = found || page.Found, append(shown, page.Excerpt)
		return page.Frames, err
	})
	switch {
	case err != nil || found != condition.wantsAbsence():
		return nil, err
	case found:
		return differs("no text "+quote.Text(condition.Text), "it"), nil
	}
	return differs("the text "+quote.Text(condition.Text), "a page that says "+quote.Text(shown[0])), nil
}

func (p *Page) testScript(ctx context.Context, condition Condition) (*Mismatch, error) {
	if condition.Script == nil {
		return nil, nil
	}
	const expected = "the script to give a true value"
	value, err := p.scope.Eval(ctx, *condition.Script)
	switch {
	case fault.Is(err, "script_error") && !strings.HasPrefix(err.Error(), "SyntaxError"):
		// What it reads may not exist yet.
		return unanswered(expected, err.Error()), nil
	case err != nil:
		return nil, err
	case value == nil:
		return differs(expected, "undefined"), nil
	case slices.Contains([]string{"false", "null", "0", `""`, `"NaN"`, `"-0"`}, string(value)):
		return differs(expected, string(value)), nil
	}
	return nil, nil
}

func differs(expected, found string) *Mismatch { return &Mismatch{Expected: expected, Found: found} }

func unanswered(expected, found string) *Mismatch {
	return &Mismatch{Expected: expected, Found: found, unanswered: true}
}

func mismatchUnless(holds bool, expected, found string) *Mismatch {
	if holds {
		return nil
	}
	return differs(expected, found)
}
