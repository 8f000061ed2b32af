package video

import (
	"context"
	"encoding/base64"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

// FrameEvery is the least time between two frames that are worth keeping.
const FrameEvery = 100 * time.Millisecond

// More frames in a row than this are an animation.
const animationFrames = 10

// Screencast passes on what a tab draws, as JPEG, until stop is called. onFrame must never wait.
func Screencast(ctx context.Context, open *tab.Tab, onFrame func(jpeg []byte)) (stop func(), err error) {
	// A session has one screencast, and a screenshot takes that of the tab's own.
	session, err := open.Browser.Attach(ctx, open.ID)
	if err != nil {
		return nil, err
	}
	var inARow int
	var lastFrame time.Time
	stopListening := session.Listen(func(event cdp.Event) {
		if event.Method != "Page.screencastFrame" || event.SessionID != session.ID() {
			return
		}
		if jpeg, err := base64.StdEncoding.DecodeString(event.Params.Get("data").Str); err == nil {
			onFrame(jpeg)
		}
		if time.Since(lastFrame) > 2*FrameEvery {
			inARow = 0
		}
		inARow, lastFrame = inARow+1, time.Now()
		// The browser drops frames while answers are due. That spares it work in an animation, and would lose a lone change.
		var delay time.Duration
		if inARow > animationFrames {
			delay = FrameEvery
		}
		answer := cdp.Params{"sessionId": event.Params.Get("sessionId").Int()}
		time.AfterFunc(delay, func() { session.Send("Page.screencastFrameAck", answer) })
	})
	session.Send("Page.startScreencast", cdp.Params{"format": "jpeg", "quality": 70, "maxWidth": maxWidth, "maxHeight": maxHeight})
	return func() {
		stopListening()
		session.Close()
	}, nil
}
