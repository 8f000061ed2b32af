// Package picture takes screenshots: of the viewport, the whole page or one element, with or without refs drawn on.
package picture

import (
	"context"
	"fmt"
	"math"

	"tabwire/cdp/tab"
	"tabwire/internal/waits"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/script"
	"tabwire/refs/view"
)

// Request says what picture to take.
type Request struct {
	Target    *locator.Locator // nil for the page
	Full      bool
	Annotate  bool
	Masks     []locator.Locator // their matches are painted over
	Unbounded bool
	Format    string // png, jpeg or webp
	Quality   int
}

// Part is an encoded image.
type Part struct {
	Image         []byte
	Width, Height int
}

// Picture is one part, or several from the top down, and what there is to know about it.
type Picture struct {
	Parts     []Part
	Scale     float64  // pixels of the image to one of CSS
	Cut       []string // why it shows less than was asked for
	Controls  []view.Control
	IdleMasks []locator.Locator // those that match nothing visible

	area       refs.Box // what it shows, from the viewport
	overBounds bool
}

const (
	stageOp          script.Op[script.None, stage]       = "picture.stage"
	hideCaretOp      script.Op[script.None, []string]    = "picture.hideCaret"
	hideScrollbarsOp script.Op[script.None, []string]    = "picture.hideScrollbars"
	undoOp           script.Op[script.None, script.None] = "picture.undo"
)

// stage is the tab's viewport and document, in CSS pixels.
type stage struct {
	Width         float64 `json:"width"`
	Height        float64 `json:"height"`
	Density       float64 `json:"density"`
	Hidden        bool    `json:"hidden"`
	ScrollsInside bool    `json:"scrollsInside"`
	HasFocus      bool    `json:"hasFocus"` // some element has

	scroll   tab.Point
	document refs.Box // where it lies from the viewport
	zoom     float64
}

func (s stage) viewport() refs.Box { return refs.Box{Width: s.Width, Height: s.Height} }

func (s stage) reachesBeyond(area refs.Box) bool { return intersect(area, s.viewport()) != area }

func (s stage) clip(area refs.Box, scale float64) *tab.Clip {
	return &tab.Clip{
		X: (area.X + s.scroll.X) * s.zoom, Y: (area.Y + s.scroll.Y) * s.zoom,
		Width: area.Width * s.zoom, Height: area.Height * s.zoom, Scale: scale / s.Density,
	}
}

// Take takes a picture, also of a hidden tab, and leaves every scroll position as it was.
func Take(ctx context.Context, page *refs.Page, request Request) (picture *Picture, err error) {
	defer page.Tab.KeepDrawing()()
	err = page.Retry(ctx, func() error {
		shoot := &shoot{page: page, Request: request}
		defer shoot.undo(ctx)
		picture, err = shoot.take(ctx)
		return err
	})
	return picture, err
}

// shoot is one attempt at a picture.
type shoot struct {
	Request
	page    *refs.Page
	stage   stage
	touched []*refs.Frame // those with something to undo
	cut     []string
	foreign []foreignFrame
	barless bool // whether the scrollbars are hidden
}

func (s *shoot) take(ctx context.Context) (*Picture, error) {
	s.cut = nil
	if err := s.measure(ctx); err != nil {
		return nil, err
	}
	if s.stage.Hidden {
		s.page.Tab.Wake()
	}
	if err := s.hideCaret(ctx); err != nil {
		return nil, err
	}
	area, err := s.subject(ctx)
	if err == nil && !s.barless && s.stage.reachesBeyond(area) {
		if err = s.hideScrollbars(ctx); err == nil {
			area, err = s.subject(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	var marks []mark
	if s.Annotate {
		if marks, err = findMarks(ctx, s.page); err != nil {
			return nil, err
		}
	}
	bounds := modelBounds
	if s.Unbounded {
		bounds = browserBounds(s.stage.Density)
	}
	shown, scale := bounds.fit(area)
	if shown != area {
		s.cut = append(s.cut, fmt.Sprintf("it shows the first %.0fx%.0f of %.0fx%.0f px", shown.Width, shown.Height, area.Width, area.Height))
	}
	masks, idle, err := s.findMasks(ctx)
	if err != nil {
		return nil, err
	}
	if s.foreign = nil; s.stage.reachesBeyond(shown) {
		if s.foreign, err = s.findForeignFrames(ctx); err != nil {
			return nil, err
		}
	}
	for parts := bounds.split(shown, scale); ; {
		picture, heaviest := &Picture{Scale: scale, IdleMasks: idle, area: shown, overBounds: shown != area}, 0
		for i := 0; i < len(parts) && heaviest <= bounds.bytes; i++ {
			if err := s.draw(ctx, picture, parts[i], marks, masks); err != nil {
				return nil, err
			}
			heaviest = max(heaviest, len(picture.Parts[i].Image))
		}
		if picture.Cut = s.cut; heaviest <= bounds.bytes {
			return picture, nil
		}
		scale *= 0.9 * math.Sqrt(float64(bounds.bytes)/float64(heaviest))
	}
}

// hideCaret keeps its blinking out of the picture, which would else differ from one moment to the next.
func (s *shoot) hideCaret(ctx context.Context) error {
	if !s.stage.HasFocus {
		return nil
	}
	return s.prepare(ctx, hideCaretOp)
}

// hideScrollbars gives the page the layout that a capture beyond the viewport draws. That takes the scrollbars away by
// itself, after all was measured, and leaves them off until the next layout.
func (s *shoot) hideScrollbars(ctx context.Context) error {
	s.barless, s.cut = true, nil
	if err := s.prepare(ctx, hideScrollbarsOp); err != nil {
		return err
	}
	return s.measure(ctx)
}

// prepare runs an op that is to be undone, in the top frame and in those that it returns.
func (s *shoot) prepare(ctx context.Context, op script.Op[script.None, []string]) error {
	return s.page.Main().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		s.touched = append(s.touched, frame)
		return op.Query(ctx, frame, nil)
	})
}

func (s *shoot) measure(ctx context.Context) (err error) {
	measuring := s.page.Tab.Send("Page.getLayoutMetrics", nil)
	if s.stage, err = stageOp.Query(ctx, s.page.Main(), nil); err != nil {
		return err
	}
	metrics, err := measuring.Wait(ctx)
	viewport, content := metrics.Get("cssLayoutViewport"), metrics.Get("cssContentSize")
	s.stage.scroll = tab.Point{X: viewport.Get("pageX").Num, Y: viewport.Get("pageY").Num}
	s.stage.document = refs.Box{X: -s.stage.scroll.X, Y: -s.stage.scroll.Y, Width: content.Get("width").Num, Height: content.Get("height").Num}
	if s.stage.zoom = metrics.Get("cssVisualViewport.zoom").Num; s.stage.zoom == 0 {
		s.stage.zoom = 1
	}
	return err
}

// draw captures an area of the viewport's plane, as the picture's next part.
func (s *shoot) draw(ctx context.Context, picture *Picture, area refs.Box, marks []mark, masks []refs.Box) (err error) {
	scale := picture.Scale
	part := Part{Width: int(math.Round(area.Width * scale)), Height: int(math.Round(area.Height * scale))}
	shot := tab.Shot{Format: s.Format, Quality: s.Quality, Quick: true, Beyond: s.stage.reachesBeyond(area)}
	if area != s.stage.viewport() || scale != s.stage.Density {
		shot.Clip = s.stage.clip(area, scale)
	}
	overlay := annotateArgs{Tags: picture.tag(area, marks), Masks: masksIn(area, scale, masks), Format: s.Format, Quality: s.Quality}
	overlay.MaskColour = fmt.Sprintf("rgb(%d %d %d)", maskColour.R, maskColour.G, maskColour.B)
	patches, err := s.capturePatches(ctx, area, scale)
	if err != nil {
		return err
	}
	overlay.Patches = append([]patch{}, patches...)
	overlaid := len(overlay.Tags)+len(overlay.Masks)+len(patches) > 0
	if overlaid {
		shot.Format = "png"
	}
	if part.Image, err = s.page.Tab.Capture(ctx, shot); err == nil && overlaid {
		overlay.PNG = part.Image
		part.Image, err = annotateOp.Query(ctx, s.page.Main(), overlay)
	}
	picture.Parts = append(picture.Parts, part)
	return err
}

func (s *shoot) undo(ctx context.Context) {
	// Even an interrupted command puts the page back.
	ctx, cancel := waits.WithGrace(ctx)
	defer cancel()
	for _, frame := range s.touched {
		_ = undoOp.Do(ctx, frame, nil) // a document that has gone has nothing to put back
	}
}
