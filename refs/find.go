package refs

import (
	"context"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs/locator"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	findOp      script.Op[findArgs, searchResult]       = "core.find"
	matchesOp   script.Op[matchesArgs, []markedControl] = "core.matches"
	intoFrameOp script.Op[pointInFrame, tab.Point]      = "frames.intoFrame"
)

type findArgs struct {
	Locator locator.Locator `json:"locator"`
	Marking string          `json:"marking,omitempty"`
	// Then is an op to run on the match, if it is the only one and there is no frame left to search.
	Then *script.Request `json:"then,omitempty"`
}

func (a findArgs) requests() (nested []script.Request) {
	if a.Marking != "" {
		nested = append(nested, script.Request{Op: string(MarkOp)})
	}
	if a.Then != nil {
		nested = append(nested, *a.Then)
	}
	return nested
}

type matchesArgs struct {
	Indexes []int  `json:"indexes"`
	Marking string `json:"marking,omitempty"`
}

// Match is an element that a search found. It gets a ref only when it is described.
type Match struct {
	Visible bool
	behind  bool // a modal covers it
	frame   *Frame
	index   int
	lone    *view.Control
	at      *tab.Point
	mark    *Mark
	then    *outcome
}

// Is reports whether the match is known to have a role and a name, which only a lone one can be.
func (m Match) Is(role, name string) bool {
	return m.lone != nil && m.lone.Role == role && m.lone.Name == name
}

// Find searches once, through shadow roots and frames, and returns every match, visible or not.
// A ref that no longer means its element is an error.
func (p *Page) Find(ctx context.Context, target locator.Locator) ([]Match, error) {
	matches, err := p.find(ctx, findArgs{Locator: target, Marking: p.Capture.purpose()})
	if fault.Is(err, "not_found") {
		return nil, nil
	}
	if visible := OnlyVisible(matches); len(visible) == 1 && visible[0].mark != nil {
		// Any target but a ref may be meant to match more on another day, and so stays as it is.
		if target.RefNumber() == 0 {
			visible[0].mark.Selector = ""
		}
		p.Capture.keep(target, visible[0].mark)
	}
	return matches, err
}

func (p *Page) find(ctx context.Context, args findArgs) ([]Match, error) {
	target := args.Locator
	if target.Point != nil {
		return p.findAt(ctx, tab.Point(*target.Point), args.Marking)
	}
	if cell, isCell := target.Cell(); isCell {
		return p.findCell(ctx, args, cell)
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
		found, err := frame.search(ctx, args)
		// Only the first frame can tell that no other has a match, unless a ref says which one has.
		if knowsRef = found.KnowsRef; ref == 0 {
			args.Then = nil
		}
		matches = append(matches, found.matches(frame)...)
		return found.Frames, err
	})
	if err == nil && ref != 0 && !knowsRef {
		return nil, p.unknownRef(ref)
	}
	return pickNth(matches, target.Nth), err
}

type searchResult struct {
	Visible  []bool        `json:"visible"`
	Behind   []bool        `json:"behind"`
	Frames   []string      `json:"frames"`
	Lone     *view.Control `json:"lone"`
	KnowsRef bool          `json:"knowsRef"`
	Mark     *Mark         `json:"mark"`
	URL      string        `json:"url"`
	Then     *outcome      `json:"ran"`
}

func (f *Frame) search(ctx context.Context, args findArgs) (searchResult, error) {
	found, err := findOp.Call(ctx, f, args)
	if capture := f.page.Capture; capture != nil && f.Parent == nil && capture.Page == "" {
		capture.Page = found.URL
	}
	return found, err
}

func (r searchResult) matches(frame *Frame) []Match {
	matches := make([]Match, len(r.Visible))
	for i, visible := range r.Visible {
		matches[i] = Match{Visible: visible, behind: len(r.Behind) > 0 && r.Behind[i], frame: frame, index: i}
		if visible || len(r.Visible) == 1 {
			matches[i].lone, matches[i].mark, matches[i].then = r.Lone, r.Mark, r.Then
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
		found, err := frame.search(ctx, findArgs{Locator: locator.Locator{Point: (*locator.Point)(&at)}, Marking: purpose})
		if err != nil || len(found.Visible) == 0 {
			return nil, err
		}
		if len(found.Frames) == 0 {
			return []Match{{Visible: true, frame: frame, lone: found.Lone, at: &at, mark: found.Mark}}, nil
		}
		if at, err = intoFrameOp.Query(ctx, frame, pointInFrame{found.Frames[0], at}); err != nil {
			return nil, err
		}
		if frame, err = frame.Child(ctx, found.Frames[0]); err != nil {
			return nil, err
		}
	}
}

func (p *Page) unknownRef(ref int) error {
	if ref < p.nextRef {
		return fault.New("stale_ref", "e%d is from a page or frame that the tab no longer shows", ref).WithHint("tabwire snapshot")
	}
	return fault.New("unknown_ref", "this tab has given out no ref e%d", ref).WithHint("tabwire snapshot")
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
		var err error
		if len(elements) == 0 && len(matches) == 1 && matches[0].lone != nil {
			controls = append(controls, markedControl{*matches[0].lone, matches[0].mark})
		} else if controls, err = matchesOp.Call(ctx, frame, matchesArgs{indexes, purpose}); err != nil {
			return nil, err
		}
		for i, control := range controls {
			elements = append(elements, &Element{Control: control.Control, Frame: frame, Visible: matches[i].Visible, At: matches[i].at, mark: control.Mark})
		}
		matches = matches[len(indexes):]
	}
	return elements, nil
}
