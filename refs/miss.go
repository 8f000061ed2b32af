package refs

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/refs/locator"
)

// miss is a target that matched nothing.
type miss struct {
	error
	target locator.Locator
}

func (m miss) Unwrap() error { return m.error }

// explainMiss asks the page for a better hint. It is for when the waiting is over, so that no success pays for it.
func (p *Page) explainMiss(ctx context.Context, err error) error {
	missed, isMiss := errors.AsType[miss](err)
	if isMiss {
		if other, found := p.namedWithoutText(ctx, missed.target); found {
			return fault.From(err).WithHint("that is an element's name, not its text: use %s", other)
		}
	}
	if (isMiss || fault.Is(err, "stale_ref", "not_visible")) && p.Tab.HasTouch && p.isZoomedOut(ctx) {
		failure := fault.From(err)
		return failure.WithHint("%s    # a page with no mobile layout is resized between commands, which may close a list: use select, or one batch", failure.Hint)
	}
	return err
}

// namedWithoutText returns a target for what is called by the words of a text= search, as an icon or a picture is.
func (p *Page) namedWithoutText(ctx context.Context, target locator.Locator) (locator.Locator, bool) {
	if len(target.Steps) == 0 {
		return target, false
	}
	last := target.Steps[len(target.Steps)-1]
	if last.Engine != "text" || last.Value == "" || last.Pattern != nil {
		return target, false
	}
	steps := locator.SplitSteps(target.Source)
	steps = steps[:len(steps)-1]
	words, operator := locator.Quote(last.Value), "*="
	if last.Exact {
		operator = "="
	}
	_, typed, _ := strings.Cut(locator.SplitSteps(target.Source)[len(steps)], "text=")
	for _, step := range []string{"label=" + typed, "[title" + operator + words + " i]", "[alt" + operator + words + " i]", "placeholder=" + typed} {
		other, err := locator.Parse(strings.Join(append(slices.Clip(steps), step), " >> "))
		if err != nil {
			continue
		}
		other.Text, other.Nth = target.Text, target.Nth
		if matches, _ := p.find(ctx, findArgs{Locator: other}); len(OnlyVisible(matches)) > 0 {
			return other, true
		}
	}
	return target, false
}

// isZoomedOut reports whether a phone shows the page at a desktop's width, which it loses with the emulation.
func (p *Page) isZoomedOut(ctx context.Context) bool {
	metrics, err := p.Tab.Call(ctx, "Page.getLayoutMetrics", nil)
	return err == nil && metrics.Get("cssVisualViewport.scale").Num < 1
}
