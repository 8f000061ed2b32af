package refs

import (
	"context"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs/script"
)

const (
	factsOp  script.Op[script.None, Facts]    = "core.facts"
	framesOp script.Op[script.None, []string] = "core.frames"
)

// Facts are what a document says of itself.
type Facts struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// Facts returns the document's URL and title.
func (f *Frame) Facts(ctx context.Context) (Facts, error) { return factsOp.Query(ctx, f, nil) }

// ChildIDs lists the visible frames directly inside this one.
func (f *Frame) ChildIDs(ctx context.Context) ([]string, error) { return framesOp.Query(ctx, f, nil) }

// Child returns one of this frame's frames, by an id that the script gave.
func (f *Frame) Child(ctx context.Context, id string) (*Frame, error) {
	session, err := f.page.Tab.FrameSession(ctx, f.Session, id)
	if err != nil {
		return nil, err
	}
	child := f.page.frames[id]
	if child == nil || child.Session != session {
		child = &Frame{ID: id, Session: session, Parent: f, page: f.page}
		f.page.frames[id] = child
	}
	if !f.page.Tab.Restricted() {
		return child, nil
	}
	facts, err := child.Facts(ctx)
	// A data: frame holds only what the page around it wrote.
	if err == nil && !strings.HasPrefix(facts.URL, "data:") {
		err = f.page.Tab.Permits(facts.URL)
	}
	if err != nil {
		return nil, err
	}
	return child, nil
}

// Descend calls visit for a frame and, depth first, for the frames whose ids visit returns. A frame inside that
// is stuck or on its way out is passed over.
func (f *Frame) Descend(ctx context.Context, visit func(*Frame) (children []string, err error)) error {
	ids, err := visit(f)
	if err != nil {
		return err
	}
	for _, id := range ids {
		child, err := f.Child(ctx, id)
		if err == nil {
			err = child.Descend(ctx, visit)
		}
		if err != nil && !Unavailable(ctx, err) {
			return err
		}
	}
	return nil
}

// Unavailable reports whether an error from a frame inside the page concerns that frame alone.
func Unavailable(ctx context.Context, err error) bool {
	return ctx.Err() == nil && (Replaced(err) || fault.Is(err, "no_answer", "domain_not_allowed"))
}

// FrameInfo is a visible frame and what it says of itself.
type FrameInfo struct {
	Facts
	Frame *Frame `json:"-"`
}

// Frames lists the visible frames inside the page, at any depth.
func (p *Page) Frames(ctx context.Context) ([]FrameInfo, error) {
	frames := []FrameInfo{}
	err := p.main.Descend(ctx, func(frame *Frame) (children []string, err error) {
		if frame != p.main {
			facts, err := frame.Facts(ctx)
			if err != nil {
				return nil, err
			}
			frames = append(frames, FrameInfo{facts, frame})
		}
		return frame.ChildIDs(ctx)
	})
	return frames, err
}

// Enter narrows searches and views to the frame whose URL or title contains text, or widens them again for "".
func (p *Page) Enter(ctx context.Context, text string, first bool) error {
	if rest, places := cutPlaces(text); len(places) > 0 {
		if err := p.Enter(ctx, rest, first); err != nil {
			return err
		}
		return p.enterPlaces(ctx, places)
	}
	if p.scope = p.main; text == "" {
		return nil
	}
	return p.Retry(ctx, func() error {
		frames, err := p.Frames(ctx)
		if err != nil {
			return err
		}
		var matches []FrameInfo
		for _, each := range frames {
			if strings.Contains(strings.ToLower(each.URL+"\n"+each.Title), strings.ToLower(text)) {
				matches = append(matches, each)
			}
		}
		switch {
		case len(matches) == 0:
			return NotYet(fault.New("no_frame", "no frame's URL or title contains %s%s", quote.Text(text), listFrames(frames)).
				WithHint("tabwire list --frames"))
		case len(matches) > 1 && !first:
			return fault.New("ambiguous_frame", "%d frames match %s%s", len(matches), quote.Text(text), listFrames(matches)).
				WithHint("give -F more of the URL, or add --first")
		}
		p.scope = matches[0].Frame
		return nil
	})
}

func listFrames(frames []FrameInfo) string {
	var list strings.Builder
	for _, frame := range frames[:min(len(frames), maxListed)] {
		list.WriteString("\n  " + quote.Text(frame.Title) + " " + quote.Line(quote.Clip(frame.URL, 200)))
	}
	return list.String()
}
