package picture

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/picture/diff"
)

// A page whose picture stays the same for this long is taken to be at rest.
const restsFor = 150 * time.Millisecond

// Comparison is how a page's picture differs from a base.
type Comparison struct {
	*diff.Diff
	Picture   *Picture
	Was, Is   image.Point // the sizes
	Passed    bool
	Restless  bool // the page was still changing when time ran out
	Elements  []Changed
	MoreAreas int // that differ, and are not named
}

// Share is that of the compared pixels which differ.
func (c *Comparison) Share() float64 { return float64(c.Pixels) / float64(c.Compared) }

// Pictures are PNG files that show the differences, each within what models accept.
func (c *Comparison) Pictures() (files [][]byte, err error) {
	for _, each := range c.Diff.Pictures(int(modelBounds.side), modelBounds.parts) {
		var file bytes.Buffer
		if err := png.Encode(&file, each); err != nil {
			return nil, err
		}
		files = append(files, file.Bytes())
	}
	return files, nil
}

// Compare takes pictures until one is like the base, but for a share of its pixels, or the page is at rest.
func Compare(ctx context.Context, page *refs.Page, request Request, base *image.RGBA, allowed float64) (*Comparison, error) {
	defer page.Tab.KeepDrawing()()
	giveUp := time.Now().Add(min(page.ElementTimeout, time.Until(page.Deadline)/2))
	var last *Comparison
	err := page.Retry(ctx, func() error {
		shoot := &shoot{page: page, Request: request}
		defer shoot.undo(ctx)
		for last = nil; ; time.Sleep(restsFor) {
			taken, err := shoot.take(ctx)
			if err != nil {
				return err
			}
			atRest := last != nil && slices.EqualFunc(taken.Parts, last.Picture.Parts, func(one, other Part) bool { return bytes.Equal(one.Image, other.Image) })
			if !atRest {
				earlier := last
				if last, err = compareWith(base, taken, len(request.Masks) > 0, allowed); err != nil || last.Passed {
					return err
				}
				last.Restless = earlier != nil && time.Now().After(giveUp)
			}
			if atRest || last.Restless {
				return shoot.nameChanges(ctx, last)
			}
		}
	})
	return last, err
}

func compareWith(base *image.RGBA, taken *Picture, masked bool, allowed float64) (*Comparison, error) {
	if taken.overBounds {
		return nil, fault.New("too_large", "the picture is too large to be compared whole: %s", taken.Cut[len(taken.Cut)-1]).
			WithHint("add --all, to the base too, or compare one element")
	}
	var files [][]byte
	for _, part := range taken.Parts {
		files = append(files, part.Image)
	}
	now, err := Join(files)
	if err != nil {
		return nil, err
	}
	var skipped *color.RGBA
	if masked {
		skipped = &maskColour
	}
	found := &Comparison{Diff: diff.Of(base, now, skipped), Picture: taken, Was: base.Rect.Size(), Is: now.Rect.Size()}
	if found.Compared == 0 {
		return nil, fault.New("unconfirmed", "the masks cover the whole picture, so nothing was compared").WithHint("mask a smaller element")
	}
	found.Passed = found.Was == found.Is && found.Share() <= allowed
	return found, nil
}

// Join decodes the PNG files of a picture's parts, and puts each below the last.
func Join(files [][]byte) (*image.RGBA, error) {
	var size image.Point
	for _, file := range files {
		config, err := png.DecodeConfig(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		size = image.Pt(max(size.X, config.Width), size.Y+config.Height)
	}
	if most := browserBounds(1); float64(max(size.X, size.Y)) > most.side || float64(size.X)*float64(size.Y) > most.pixels {
		return nil, fault.New("over_limit", "it has %dx%d pixels, more than any screenshot", size.X, size.Y)
	}
	whole, top := image.NewRGBA(image.Rectangle{Max: size}), 0
	for _, file := range files {
		part, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		draw.Draw(whole, part.Bounds().Add(image.Pt(0, top)), part, image.Point{}, draw.Src)
		top += part.Bounds().Dy()
	}
	return whole, nil
}
