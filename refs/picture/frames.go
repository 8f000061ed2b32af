package picture

import (
	"context"
	"math"
	"slices"

	"tabwire/cdp/tab"
	"tabwire/refs"
	"tabwire/refs/script"
)

const (
	foreignFramesOp script.Op[script.None, []string]  = "picture.foreignFrames"
	scrollAsideOp   script.Op[tab.Point, script.None] = "picture.scrollAside"
	awaitDrawnOp    script.Op[script.None, bool]      = "picture.awaitDrawn"
)

const undrawn = "a frame was not drawn in time, and may be blank"

// foreignFrame is one of another origin, which a capture leaves blank outside the viewport.
type foreignFrame struct {
	id  string
	box refs.Box
}

// patch is a piece of a picture that was captured by itself.
type patch struct {
	PNG []byte   `json:"png"`
	Box refs.Box `json:"box"`
}

func (s *shoot) findForeignFrames(ctx context.Context) (frames []foreignFrame, err error) {
	ids, err := foreignFramesOp.Query(ctx, s.page.Main(), nil)
	for _, id := range ids {
		box, err := unclipped(ctx, s.page.Main(), subject{Frame: id})
		if err != nil {
			return nil, err
		}
		frames = append(frames, foreignFrame{id, whole(box)})
	}
	return frames, err
}

// capturePatches scrolls to each piece of an area's foreign frames that is outside the viewport, and back.
func (s *shoot) capturePatches(ctx context.Context, area refs.Box, scale float64) (patches []patch, err error) {
	// The middle half of the viewport is clear of pinned bars.
	step := math.Ceil(s.stage.Height / 2)
	for _, frame := range s.foreign {
		part := intersect(frame.box, area)
		for y := part.Y; y < part.Y+part.Height; y += step {
			for x := part.X; x < part.X+part.Width; x += s.stage.Width {
				piece := intersect(part, refs.Box{X: x, Y: y, Width: s.stage.Width, Height: step})
				if !s.stage.reachesBeyond(piece) {
					continue
				}
				image, err := s.capturePiece(ctx, frame, piece, scale)
				if err != nil {
					return nil, err
				}
				patches = append(patches, patch{image, whole(inPicture(piece, area, scale))})
			}
		}
	}
	if len(patches) == 0 {
		return nil, nil
	}
	err = scrollAsideOp.Do(ctx, s.page.Main(), tab.Point{})
	for _, frame := range s.foreign {
		if seen := intersect(frame.box, s.stage.viewport()); err == nil && seen.Width*seen.Height > 0 {
			err = s.awaitDrawn(ctx, frame)
		}
	}
	return patches, err
}

func (s *shoot) capturePiece(ctx context.Context, frame foreignFrame, piece refs.Box, scale float64) ([]byte, error) {
	by := tab.Point{Y: math.Round(piece.Y - (s.stage.Height-piece.Height)/2)}
	if piece.X < 0 || piece.X+piece.Width > s.stage.Width {
		by.X = piece.X
	}
	if err := scrollAsideOp.Do(ctx, s.page.Main(), by); err != nil {
		return nil, err
	}
	if err := s.awaitDrawn(ctx, frame); err != nil {
		return nil, err
	}
	// A page may lay itself out anew as it scrolls.
	moved, err := unclipped(ctx, s.page.Main(), subject{Frame: frame.id})
	if err != nil {
		return nil, err
	}
	scrolled := shoot{page: s.page}
	if err := scrolled.measure(ctx); err != nil {
		return nil, err
	}
	piece.X, piece.Y = piece.X+whole(moved).X-frame.box.X, piece.Y+whole(moved).Y-frame.box.Y
	return s.page.Tab.Capture(ctx, tab.Shot{Format: "png", Quick: true, Clip: scrolled.stage.clip(piece, scale)})
}

func (s *shoot) awaitDrawn(ctx context.Context, foreign foreignFrame) error {
	frame, err := s.page.Main().Child(ctx, foreign.id)
	drawn := false
	if err == nil {
		drawn, err = awaitDrawnOp.Query(ctx, frame, nil)
	}
	if err != nil && !refs.Unavailable(ctx, err) {
		return err
	}
	if !drawn && !slices.Contains(s.cut, undrawn) {
		s.cut = slices.Insert(s.cut, 0, undrawn)
	}
	return nil
}
