// Package video takes the frames that a tab draws, and has the browser encode frames as an MP4. The browser's own
// screen recording is not used, since it would show secrets and follows only one tab.
package video

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"slices"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/internal/mp4"
)

//go:embed js/page/encoder.js
var encoderScript string

const (
	maxWidth, maxHeight = 1280, 1024
	minWidth, minHeight = 640, 360
	captionHeight       = 32
	framesPerCall       = 30
	callTimeout         = time.Minute
	// Only a secure origin has an encoder. No request leaves for this one.
	encoderOrigin = "https://tabwire.invalid"
)

// Frame is a picture above a line of text. Without a JPEG it is blank.
type Frame struct {
	JPEG    []byte        `json:"jpeg"`
	Caption string        `json:"caption"`
	Failed  bool          `json:"failed"`
	Length  time.Duration `json:"-"`
}

// Encode returns an MP4 file. It works in a hidden tab, which leaves nothing behind.
func Encode(ctx context.Context, browser *cdp.Browser, frames []Frame) ([]byte, error) {
	starting, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	contextID, err := browser.NewContext(starting, true)
	if err != nil {
		return nil, err
	}
	defer func() {
		closing, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		_, _ = browser.Call(closing, "Target.disposeBrowserContext", cdp.Params{"browserContextId": contextID}) // It is temporary.
	}()
	open, err := openEmptyPage(starting, browser, contextID)
	if err != nil {
		return nil, err
	}
	defer open.Close()
	track := trackFor(frames)
	encoder, err := open.NewObject(starting, open.ID, encoderScript, track.Width, track.Height, captionHeight)
	if err == nil {
		_, err = encoder.Call(starting, "start")
	}
	for some := range slices.Chunk(frames, framesPerCall) {
		if err == nil {
			err = encode(ctx, encoder, some, &track)
		}
	}
	if err != nil {
		return nil, err
	}
	return track.File(), nil
}

func openEmptyPage(ctx context.Context, browser *cdp.Browser, contextID string) (*tab.Tab, error) {
	id, err := browser.NewHiddenTab(ctx, contextID)
	if err != nil {
		return nil, err
	}
	open, err := tab.Attach(ctx, browser, id)
	if err != nil {
		return nil, err
	}
	if err = open.Intercept(ctx, intercept.EmptyPage(encoderOrigin)); err == nil {
		err = open.Navigate(ctx, encoderOrigin)
	}
	return open, err
}

// trackFor is as large as the largest frame, within bounds, and in whole blocks of 16 pixels.
func trackFor(frames []Frame) mp4.Track {
	width, height := minWidth, minHeight
	for _, frame := range frames {
		if size, err := jpeg.DecodeConfig(bytes.NewReader(frame.JPEG)); err == nil {
			scale := min(1, maxWidth/float64(size.Width), maxHeight/float64(size.Height))
			width, height = max(width, int(float64(size.Width)*scale)), max(height, int(float64(size.Height)*scale))
		}
	}
	const block = 16
	return mp4.Track{Width: uint16((width + block - 1) / block * block), Height: uint16((height + captionHeight + block - 1) / block * block)}
}

func encode(ctx context.Context, encoder cdp.Object, frames []Frame, track *mp4.Track) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	answer, err := encoder.Call(ctx, "encode", frames)
	if err != nil {
		return err
	}
	var encoded struct {
		Description []byte
		Frames      []mp4.Sample
	}
	if err := json.Unmarshal([]byte(answer.Raw), &encoded); err != nil {
		return err
	}
	if len(encoded.Frames) != len(frames) {
		return fmt.Errorf("the browser encoded %d of %d frames", len(encoded.Frames), len(frames))
	}
	for i, sample := range encoded.Frames {
		sample.Length = frames[i].Length
		track.Samples = append(track.Samples, sample)
	}
	track.AVC = encoded.Description
	return nil
}
