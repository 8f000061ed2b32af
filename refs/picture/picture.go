// Package picture takes screenshots: of the viewport, the whole page or one element, with or without refs drawn on.
package picture

import (
	"context"
	"fmt"
	"math"
	"time"

	"tabwire/cdp/tab"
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
	Unbounded bool
	Format    string // png, jpeg or webp
	Quality   int
}

// Picture is an encoded image, and what there is to know about it.
type Picture struct {
	Image         []byte
	Width, Height int
	Scale         float64  // pixels of the image to one of CSS
	Cut           []string // why it shows less than was asked for
	Controls      []view.Control
}

const (
	stageOp      script.Op[script.None, stage]       = "picture.stage"
	undoScrollOp script.Op[script.None, script.None] = "picture.undoScroll"
)

// stage is the tab's viewport and document, in CSS pixels.
type stage struct {
	Width         float64 `json:"width"`
	Height        float64 `json:"height"`
	Density       float64 `json:"density"`
	Hidden        bool    `json:"hidden"`
	ScrollsInside bool    `json:"scrollsInside"`

	scroll   tab.Point
	document refs.Box // where it lies from the viewport
	zoom     float64
}

func (s stage) viewport() refs.Box { return refs.Box{Width: s.Width, Height: s.Height} }

// Take takes a picture, also of a hidden tab, and leaves every scroll position as it was.
func Take(ctx context.Context, page *refs.Page, request Request) (picture *Picture, err error) {
	defer page.Tab.KeepDrawing()()
	err = page.Retry(ctx, func() error {
		shoot := &shoot{page: page, Request: request}
		defer shoot.undoScroll(ctx)
		picture, err = shoot.take(ctx)
		return err
	})
	return picture, err
}

// shoot is one attempt at a picture.
type shoot struct {
	Request
	page     *refs.Page
	stage    stage
	scrolled []*refs.Frame
	cut      []string
}

func (s *shoot) take(ctx context.Context) (*Picture, error) {
	if err := s.measure(ctx); err != nil {
		return nil, err
	}
	if s.stage.Hidden {
		s.page.Tab.Wake()
	}
	area, err := s.subject(ctx)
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
	for {
		picture, err := s.draw(ctx, shown, scale, marks)
		if err != nil || len(picture.Image) <= bounds.bytes {
			return picture, err
		}
		scale *= 0.9 * math.Sqrt(float64(bounds.bytes)/float64(len(picture.Image)))
	}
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

// draw captures an area of the viewport's plane.
func (s *shoot) draw(ctx context.Context, area refs.Box, scale float64, marks []mark) (*Picture, error) {
	picture := &Picture{Width: int(math.Round(area.Width * scale)), Height: int(math.Round(area.Height * scale)), Scale: scale, Cut: s.cut}
	shot := tab.Shot{Format: s.Format, Quality: s.Quality, Quick: true, Beyond: intersect(area, s.stage.viewport()) != area}
	if zoom := s.stage.zoom; area != s.stage.viewport() || scale != s.stage.Density {
		shot.Clip = &tab.Clip{
			X: (area.X + s.stage.scroll.X) * zoom, Y: (area.Y + s.stage.scroll.Y) * zoom,
			Width: area.Width * zoom, Height: area.Height * zoom, Scale: scale / s.stage.Density,
		}
	}
	if s.Annotate {
		shot.Format = "png"
	}
	var err error
	if picture.Image, err = s.page.Tab.Capture(ctx, shot); err == nil && s.Annotate {
		err = s.annotate(ctx, picture, area, marks)
	}
	return picture, err
}

func (s *shoot) undoScroll(ctx context.Context) {
	// Even an interrupted command puts the page back.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	for _, frame := range s.scrolled {
		_ = undoScrollOp.Do(ctx, frame, nil) // a document that has gone has nothing to put back
	}
}
