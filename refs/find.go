package refs

import (
	"context"
	"encoding/json"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs/locator"
	"tabwire/refs/view"
)

// Match is an element that a search found. It gets a ref only when it is described.
type Match struct {
	Visible bool
	behind  bool // a modal covers it
	frame   *Frame
	index   int
	lone    *view.Control
	at      *tab.Point
	mark    *Mark
}

// Find searches once, through shadow roots and frames, and returns every match, visible or not.
// A ref that no longer means its element is an error.
func (p *Page) Find(ctx context.Context, target locator.Locator) ([]Match, error) {
	matches, err := p.find(ctx, target, p.Notes.purpose())
	if visible := OnlyVisible(matches); len(visible) == 1 && visible[0].mark != nil {
		// Any target but a ref may be meant to match more on another day, and so stays as it is.
		if target.RefNumber() == 0 {
			visible[0].mark.Selector = ""
		}
		p.Notes.keep(target, visible[0].mark)
	}
	return matches, err
}

// find also marks a lone match, if there is a purpose.
func (p *Page) find(ctx context.Context, target locator.Locator, purpose string) ([]Match, error) {
	if target.Point != nil {
		return p.findAt(ctx, tab.Point(*target.Point), purpose)
	}
	var matches []Match
	ref, knowsRef := target.RefNumber(), false
	start := p.scope
	if ref != 0 {
		start = p.main
	}
	err := start.Descend(ctx, func(frame *Frame) ([]string, error) {
		if knowsRef {
			return nil, nil
		}
		found, err := frame.search(ctx, target, purpose)
		knowsRef = found.KnowsRef
		matches = append(matches, found.matches(frame)...)
		return found.Frames, err
	})
	if err == nil && ref != 0 && !knowsRef {
		return nil, p.unknownRef(ref)
	}
	return pickNth(matches, target.Nth), err
}

type searchResult struct {
	Visible  []bool          `json:"visible"`
	Behind   []bool          `json:"behind"`
	Frames   []string        `json:"frames"`
	Lone     *view.Control   `json:"lone"`
	KnowsRef bool            `json:"knowsRef"`
	Mark     *Mark           `json:"mark"`
	URL      string          `json:"url"`
	Foreseen json.RawMessage `json:"foreseen"`
}

func (f *Frame) search(ctx context.Context, target locator.Locator, purpose string) (found searchResult, err error) {
	next := f.page.next
	if f.page.next = nil; next != nil && next.answer != nil {
		next = nil
	}
	err = f.Call(ctx, "find", Args{"locator": target, "thorough": target.RefNumber() == 0, "marking": purpose, "next": next}, &found)
	if found.Foreseen != nil {
		next.ref, next.answer = found.Lone.Ref, found.Foreseen
		f.page.next = next
	}
	if notes := f.page.Notes; notes != nil && f.Parent == nil && notes.Page == "" {
		notes.Page = found.URL
	}
	return found, err
}

func (r searchResult) matches(frame *Frame) []Match {
	matches := make([]Match, len(r.Visible))
	for i, visible := range r.Visible {
		matches[i] = Match{Visible: visible, behind: len(r.Behind) > 0 && r.Behind[i], frame: frame, index: i}
		if visible || len(r.Visible) == 1 {
			matches[i].lone, matches[i].mark = r.Lone, r.Mark
		}
	}
	return matches
}

// pickNth counts among the visible matches, as a person would, unless none is visible.
func pickNth(matches []Match, nth *int) []Match {
	if nth == nil {
		return matches
	}
	matches = preferVisible(matches)
	index := *nth
	if index < 0 {
		index += len(matches)
	}
	if index < 0 || index >= len(matches) {
		return nil
	}
	return matches[index : index+1]
}

func preferVisible(matches []Match) []Match {
	if visible := OnlyVisible(matches); len(visible) > 0 {
		return visible
	}
	return matches
}

// PreferInFront drops the matches that a modal covers, unless all are covered.
func PreferInFront(matches []Match) []Match {
	if inFront := slices.DeleteFunc(slices.Clone(matches), func(match Match) bool { return match.behind }); len(inFront) > 0 {
		return inFront
	}
	return matches
}

// OnlyVisible keeps the matches that a person can see.
func OnlyVisible(matches []Match) []Match {
	var visible []Match
	for _, match := range matches {
		if match.Visible {
			visible = append(visible, match)
		}
	}
	return visible
}

func (p *Page) findAt(ctx context.Context, at tab.Point, purpose string) ([]Match, error) {
	for frame := p.scope; ; {
		found, err := frame.search(ctx, locator.Locator{Point: (*locator.Point)(&at)}, purpose)
		if err != nil || len(found.Visible) == 0 {
			return nil, err
		}
		if len(found.Frames) == 0 {
			return []Match{{Visible: true, frame: frame, lone: found.Lone, at: &at, mark: found.Mark}}, nil
		}
		if err := frame.Wait(ctx, "intoFrame", Args{"frame": found.Frames[0], "point": at}, &at); err != nil {
			return nil, err
		}
		if frame, err = frame.Child(ctx, found.Frames[0]); err != nil {
			return nil, err
		}
	}
}

func (p *Page) unknownRef(ref int) error {
	if ref < p.nextRef {
		return fault.Failed("stale_ref", "e%d is from a page or frame that the tab no longer shows", ref).WithHint("tabwire snapshot")
	}
	return fault.Failed("unknown_ref", "this tab has given out no ref e%d", ref).WithHint("tabwire snapshot")
}

// Describe gives refs to matches of the latest search.
func (p *Page) Describe(ctx context.Context, matches []Match) ([]*Element, error) {
	return p.describe(ctx, matches, "")
}

type markedControl struct {
	view.Control
	Mark *Mark `json:"mark"`
}

func (p *Page) describe(ctx context.Context, matches []Match, purpose string) ([]*Element, error) {
	if len(matches) > 1 {
		purpose = ""
	}
	elements := make([]*Element, 0, len(matches))
	for len(matches) > 0 {
		frame := matches[0].frame
		var indexes []int
		for _, match := range matches {
			if match.frame != frame {
				break
			}
			indexes = append(indexes, match.index)
		}
		var controls []markedControl
		if len(elements) == 0 && len(matches) == 1 && matches[0].lone != nil {
			controls = append(controls, markedControl{*matches[0].lone, matches[0].mark})
		} else if err := frame.Call(ctx, "matches", Args{"indexes": indexes, "marking": purpose}, &controls); err != nil {
			return nil, err
		}
		for i, control := range controls {
			elements = append(elements, &Element{Control: control.Control, Frame: frame, Visible: matches[i].Visible, At: matches[i].at, mark: control.Mark})
		}
		matches = matches[len(indexes):]
	}
	return elements, nil
}
