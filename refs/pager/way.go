package pager

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/lexicon"
	"tabwire/internal/origin"
	"tabwire/refs"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	pagersOp  script.Op[pagersArgs, sight]         = "read.pagers"
	controlOp script.Op[controlArgs, view.Control] = "read.pagerControl"
)

type pagersArgs struct {
	NearRows bool `json:"nearRows"`
}

type controlArgs struct {
	Index   int  `json:"index"`
	ForRows bool `json:"forRows"`
}

// Way is how to get to a page's next part or, if it is not Open, what the page shows of why not.
type Way struct {
	Control *view.Control
	// URL is where the document's head says that the next page is, if it shows no control for it.
	URL string
	// Loads says that the control adds to this page.
	Loads bool
	// Spent says that the page shows this to be the end: the control is disabled, or the pager has no further page.
	Spent bool

	end      ending
	suspect  *view.Control
	language string
	site     string
	chosen   candidate
	frame    *refs.Frame
	frames   []string
}

// FindWay looks in one frame. With nearRows it prefers the way that belongs to the rows last read there.
func FindWay(ctx context.Context, frame *refs.Frame, nearRows bool) (Way, error) {
	seen, err := pagersOp.Query(ctx, frame, pagersArgs{nearRows})
	if err != nil {
		return Way{}, err
	}
	if frame.Parent != nil || !strings.HasPrefix(seen.Declared, "http") || seen.Declared == seen.URL {
		seen.Declared = ""
	}
	way, rival := seen.way(nearRows)
	way.frame = frame
	describe := func(control *control, forRows bool) (*view.Control, error) {
		described, err := controlOp.Call(ctx, frame, controlArgs{control.Index, forRows})
		if fault.Is(err, "detached") {
			err = refs.NotYet(err)
		}
		return &described, err
	}
	switch {
	case way.chosen.by != 0:
		way.Control, err = describe(&way.chosen.control, nearRows)
	case way.end.suspect != nil:
		way.suspect, err = describe(way.end.suspect, false)
	}
	if err != nil || rival == nil {
		return way, err
	}
	other, err := describe(rival, false)
	if err == nil {
		err = fault.New("ambiguous", "%s and %s both lead onward, to different places", way.Control.Label(), other.Label()).WithHint("tabwire click REF")
	}
	return way, err
}

// way decides. A rival is a control that has as good a claim, and leads elsewhere.
func (s sight) way(nearRows bool) (way Way, rival *control) {
	way = Way{language: s.Language, site: origin.Of(s.URL), frames: s.Frames}
	all := s.candidates(nearRows)
	// A Next that is disabled until a form is filled in says nothing of a list.
	best := slices.IndexFunc(all, func(c candidate) bool { return c.risk == "" || (c.isSpent(s.URL) && c.bar.leadsBack()) })
	risky := slices.IndexFunc(all, func(c candidate) bool { return c.risk != "" && !c.isSpent(s.URL) })
	switch {
	case best >= 0:
		way.chosen = all[best]
		way.Loads, way.Spent = way.chosen.by == byLoading, way.chosen.isSpent(s.URL)
		at := slices.IndexFunc(all, func(c candidate) bool { return c.risk == "" && c.rank == way.chosen.rank && c.URL != way.chosen.URL })
		if at >= 0 && !nearRows {
			rival = &all[at].control
		}
	case s.Declared != "":
		way.URL = s.Declared
	case risky >= 0:
		way.end = ending{suspect: &all[risky].control, risk: all[risky].risk}
	default:
		way.end = s.ending()
		way.Spent = way.end.proof != ""
	}
	return way, rival
}

// Open reports whether the way can be taken.
func (w Way) Open() bool { return (w.Control != nil && !w.Spent) || w.URL != "" }

// Doubt says why a way that is neither open nor spent may yet not be the end. It is "" if nothing on the page suggests
// more. followed says that a way was taken to get here, whose absence then outweighs a stray link under the list.
func (w Way) Doubt(followed bool) string {
	switch {
	case w.end.counted:
		return "the pager counts further pages, and no control is known to lead there" + lexicon.Caveat(w.language)
	case w.suspect == nil && !w.Open() && !w.Spent && !followed && lexicon.Caveat(w.language) != "":
		return "no way onward was found" + lexicon.Caveat(w.language)
	case w.suspect == nil || (w.end.stray && followed):
		return ""
	case w.end.risk == unknownTo:
		return w.suspect.Label() + " " + string(w.end.risk) + lexicon.Caveat(w.language)
	}
	return w.suspect.Label() + " was not pressed: it " + string(w.end.risk)
}

// Element is the control, or nil.
func (w Way) Element() *refs.Element {
	if w.Control == nil {
		return nil
	}
	return &refs.Element{Control: *w.Control, Frame: w.frame, Visible: true}
}

// Take makes one attempt to go that way. Use it within an action and Retry.
func (w Way) Take(ctx context.Context, page *refs.Page) error {
	if w.Control == nil {
		return page.Tab.Navigate(ctx, w.URL)
	}
	guard := &guard{site: w.site, mayPost: w.chosen.Posts || w.chosen.bar.isNumbered(), strict: w.chosen.guessed}
	element := w.Element()
	return guard.during(ctx, page, element, func() error { return element.Click(ctx, refs.Click{}) })
}
