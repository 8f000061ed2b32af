package refs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs/fingerprint"
	"tabwire/refs/locator"
	"tabwire/refs/script"
)

// The recorded element may just be late, so another is taken only after a while, and later if its name differs.
const (
	rematchAfter = 500 * time.Millisecond
	renamedAfter = 2 * time.Second
)

// Recall makes a selector mean the element that was recorded under it, wherever that now is, and no other.
type Recall struct {
	Selector string
	Recorded fingerprint.Fingerprint
	// Pinned says that the selector may have been edited since, so that no element but its match may be taken.
	Pinned bool
	// WantsSketch asks for the outline of the element's frame, as it is before the action.
	WantsSketch bool

	Sketch []string
	// Drift is nil while the selector finds the recorded element.
	Drift *Drift

	since time.Time
}

// Drift is what came of looking for an element by its fingerprint.
type Drift struct {
	fingerprint.Choice
	// Cause is what was wrong with the selector.
	Cause string
	// Best is the likeliest candidate, if there was one.
	Best *fingerprint.Fingerprint
	// Mark has the new selector and fingerprint of an element that was found.
	Mark *Mark
}

func (c *Capture) recalls(target locator.Locator) bool {
	return c != nil && c.Recall != nil && c.Recall.Selector == target.Source
}

// recall is One for a recorded element.
func (p *Page) recall(ctx context.Context, target locator.Locator) (*Element, error) {
	r := p.Capture.Recall
	if r.Drift = nil; r.since.IsZero() {
		r.since, r.Recorded = time.Now(), r.Recorded.RecordedAs(target)
	}
	hits, err := p.find(ctx, findArgs{Locator: target, Marking: toRecognise})
	if err != nil {
		return nil, err
	}
	hits = preferVisible(hits)
	// A selector is unique only within its frame. Each frame marks its match if it has just one.
	elsewhere := func(hit Match) bool { return hit.mark == nil || hit.mark.Traits.Frame != r.Recorded.Frame }
	if own := slices.DeleteFunc(slices.Clone(hits), elsewhere); len(own) == 1 {
		hits = own
	}
	var hit *Element
	if len(hits) == 1 {
		described, err := p.describe(ctx, hits, toRecognise)
		if err != nil {
			return nil, err
		}
		hit = described[0]
		hit.mark.Traits.Selected = target.Nth == nil && !slices.ContainsFunc(target.Steps, func(step locator.Step) bool { return step.Engine == "nth" })
	}
	element := hit
	if hit == nil || !fingerprint.Unchanged(r.Recorded, hit.mark.Traits) {
		if element, err = p.rematch(ctx, hit, len(hits)); err != nil {
			return nil, err
		}
	}
	if r.WantsSketch {
		r.Sketch, err = element.Frame.Sketch(ctx)
	}
	return element, err
}

// rematch scores every element of the recorded kind. The selector's own match, if it has just one, is hit.
func (p *Page) rematch(ctx context.Context, hit *Element, hits int) (*Element, error) {
	r := p.Capture.Recall
	found, err := p.candidates(ctx, r.Recorded, hit)
	if err != nil {
		return nil, err
	}
	drift := &Drift{Choice: fingerprint.Choose(r.Recorded, found.Candidates, found.HasSection), Cause: selectorFault(hit, hits)}
	if drift.Found && drift.Index+1 == found.Hit {
		return hit, nil
	}
	if r.Drift = drift; drift.Index >= 0 {
		drift.Best = &found.Candidates[drift.Index]
	}
	if drift.Found && r.Pinned {
		drift.Found, drift.Reason = false, "the selector may have been edited to mean another"
	}
	if !drift.Found {
		return nil, NotYet(unresolved(r.Recorded, drift))
	}
	wait := rematchAfter
	if drift.Renamed {
		wait = renamedAfter
	}
	if time.Since(r.since) < min(wait, p.ElementTimeout/2) {
		drift.Found, drift.Reason = false, "there was no time to wait for the recorded one"
		return nil, NotYet(unresolved(r.Recorded, drift))
	}
	described, err := p.describe(ctx, found.matches[drift.Index:drift.Index+1], toRecord)
	if err != nil {
		return nil, err
	}
	best := *drift.Best
	best.Selected = true
	if drift.Mark = described[0].mark; drift.Mark.Selector == "" || !fingerprint.Unchanged(drift.Mark.Traits, best) {
		drift.Found, drift.Reason = false, "it keeps changing"
		return nil, NotYet(unresolved(r.Recorded, drift))
	}
	return described[0], nil
}

const (
	// candidatesOp lists every element that a recorded one could have become. They count as the matches of a search.
	candidatesOp script.Op[candidatesArgs, candidates] = "heal.candidates"
	// TraitsOp is run by that one, with the elements. It is declared for its types.
	TraitsOp script.Op[fingerprint.Fingerprint, describedCandidates] = "record.traits"
)

type candidatesArgs struct {
	Roles    []string                `json:"roles"`
	Recorded fingerprint.Fingerprint `json:"recorded"`
	Hit      int                     `json:"hit,omitempty"` // the ref of the selector's match, if it is in this frame
}

type describedCandidates struct {
	HasSection bool                      `json:"hasSection"`
	Traits     []fingerprint.Fingerprint `json:"traits"`
}

type candidates struct {
	Frames     []string                  `json:"frames"`
	HasSection bool                      `json:"hasSection"`
	Candidates []fingerprint.Fingerprint `json:"candidates"`
	Hit        int                       `json:"hit"` // which of them is the selector's match, from 1

	matches []Match
}

func (p *Page) candidates(ctx context.Context, recorded fingerprint.Fingerprint, hit *Element) (all candidates, err error) {
	err = p.scope.Descend(ctx, func(frame *Frame) ([]string, error) {
		args := candidatesArgs{Roles: recorded.Roles(), Recorded: recorded}
		if hit != nil && hit.Frame == frame {
			args.Hit = int(hit.Ref)
		}
		found, err := candidatesOp.Call(ctx, frame, args)
		if found.Hit > 0 {
			all.Hit, found.Candidates[found.Hit-1].Selected = len(all.Candidates)+found.Hit, hit.mark.Traits.Selected
		}
		for i, candidate := range found.Candidates {
			all.matches = append(all.matches, Match{Visible: candidate.At != nil, frame: frame, index: i})
		}
		all.Candidates, all.HasSection = append(all.Candidates, found.Candidates...), all.HasSection || found.HasSection
		return found.Frames, err
	})
	if fault.Is(err, "detached") {
		err = NotYet(err)
	}
	return all, err
}

func selectorFault(hit *Element, hits int) string {
	switch {
	case hits == 0:
		return "matches nothing"
	case hit == nil:
		return "matches several elements"
	case !hit.Visible:
		return "matches only a hidden element"
	}
	return "now matches " + hit.mark.Traits.String()
}

func (d *Drift) String() string {
	switch {
	case d.Found:
		return fmt.Sprintf("the selector %s; %s has %s", d.Cause, d.Best, cmp.Or(d.Reason, "the same traits"))
	case d.Best != nil:
		return fmt.Sprintf("the selector %s; the closest is %s, but %s", d.Cause, d.Best, d.Reason)
	}
	return fmt.Sprintf("the selector %s; %s", d.Cause, d.Reason)
}

func unresolved(recorded fingerprint.Fingerprint, drift *Drift) error {
	return fault.New("not_found", "the recorded %s was not found: %s", recorded, drift).
		WithHint("give the step a selector that fits and delete its fingerprint, or record it again")
}
