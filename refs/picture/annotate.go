package picture

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/refs"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

const (
	picturedOp script.Op[picturedArgs, pictured] = "picture.pictured"
	annotateOp script.Op[annotateArgs, []byte]   = "picture.annotate"
)

type picturedArgs struct {
	Refs []int `json:"refs"`
}

// pictured are those refs that are a document's and that a picture would show.
type pictured struct {
	Refs    []int       `json:"refs"`
	Corners []tab.Point `json:"corners"` // two for each
	Frames  []string    `json:"frames"`
}

type annotateArgs struct {
	PNG        []byte     `json:"png"`
	Patches    []patch    `json:"patches"`
	Tags       []tag      `json:"tags"`
	Masks      []refs.Box `json:"masks"`
	MaskColour string     `json:"maskColour"`
	Format     string     `json:"format"`
	Quality    int        `json:"quality"`
}

type tag struct {
	Text string   `json:"text"`
	Box  refs.Box `json:"box"`
}

// mark is a control, and where it shows from the tab's viewport.
type mark struct {
	control view.Control
	box     refs.Box
}

// findMarks lists the controls of a snapshot that nothing hides, in the snapshot's order.
func findMarks(ctx context.Context, page *refs.Page) ([]mark, error) {
	seen, err := page.Look(ctx, refs.Looking{Interactive: true})
	if err != nil {
		return nil, err
	}
	controls := seen.Elements()
	numbers := make([]int, len(controls))
	for i, control := range controls {
		numbers[i] = int(control.Ref)
	}
	boxes := map[int]refs.Box{}
	err = page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		found, err := picturedOp.Query(ctx, frame, picturedArgs{numbers})
		if err != nil {
			return nil, err
		}
		corners, err := frame.ToPage(ctx, found.Corners)
		if err != nil {
			return nil, err
		}
		window, err := windowOf(ctx, frame)
		for i, ref := range found.Refs {
			boxes[ref] = intersect(between(corners[2*i], corners[2*i+1]), window)
		}
		return found.Frames, err
	})
	marks := make([]mark, len(controls))
	for i, control := range controls {
		marks[i] = mark{control, boxes[int(control.Ref)]}
	}
	return marks, err
}

// tag places the marks that lie in an area on its part of the picture, and lists their controls.
func (p *Picture) tag(area refs.Box, marks []mark) []tag {
	tags := []tag{}
	for _, each := range marks {
		box := intersect(each.box, area)
		if box.Width < 1 || box.Height < 1 {
			continue
		}
		tags = append(tags, tag{each.control.Ref.String(), inPicture(box, area, p.Scale)})
		// One that began in the part above is listed there.
		if each.box.Y > area.Y-1 || len(p.Parts) == 0 {
			p.Controls = append(p.Controls, each.control)
		}
	}
	return tags
}
