package evidence

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"tabwire/cdp/tab"
	"tabwire/cdp/video"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks/replay"
)

// A step is over long before a person has seen it, so its result stays for a while. A wait in which nothing moves is cut.
const (
	stepStays    = 700 * time.Millisecond
	failureStays = 2500 * time.Millisecond
	longestPause = 2 * time.Second
	captionLimit = 200
)

// clip is a run's part of the video.
type clip struct {
	scenes []scene
	cut    bool

	following     *tab.Tab
	stopFollowing func()

	mu     sync.Mutex // guards motion
	motion []drawn    // since the last step
}

// scene is a step: what the tab drew meanwhile, and the masked picture of its result.
type scene struct {
	caption string
	failed  bool
	motion  []drawn
	ended   time.Time
	result  *pageState
}

type drawn struct {
	jpeg []byte
	at   time.Time
}

// follow takes the frames of the tab that the steps are using.
func (c *clip) follow(ctx context.Context, open *tab.Tab, collector *Collector) error {
	if c.following == open {
		return nil
	}
	c.stop()
	stop, err := video.Screencast(ctx, open, func(jpeg []byte) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if last := len(c.motion) - 1; last >= 0 && time.Since(c.motion[last].at) < video.FrameEvery {
			c.motion[last].jpeg = jpeg
		} else if take(&collector.videoBytes, len(jpeg), videoRoom/2) { // The other half is kept for the steps' results.
			c.motion = append(c.motion, drawn{jpeg, time.Now()})
		}
	})
	if err == nil {
		c.following, c.stopFollowing = open, stop
	}
	return err
}

func (c *clip) stop() {
	if c.following != nil {
		c.stopFollowing()
		c.following = nil
	}
}

func (c *clip) add(done step, collector *Collector) {
	c.mu.Lock()
	defer c.mu.Unlock()
	added := scene{failed: done.Status == replay.Failed, motion: c.motion, ended: time.Now(), result: done.seen}
	if c.motion, added.caption = nil, done.Path+" "+done.Action+": "+done.Summary; done.Error != nil {
		added.caption = done.Path + " " + done.Action + " " + string(done.Status) + ": " + done.Error.Message
	}
	if done.seen != nil && !take(&collector.videoBytes, done.seen.size(), videoRoom) {
		c.cut = true
		return
	}
	c.scenes = append(c.scenes, added)
}

// frames leaves the motion out if the command has come to know any secret, whenever that was.
func (c *Collector) frames() (frames []video.Frame, cut bool) {
	for _, run := range c.runsInOrder() {
		for _, scene := range run.clip.scenes {
			caption := c.env.Secrets.Redact(strings.TrimPrefix(run.title+" · "+scene.caption, " · "))
			frame := video.Frame{Caption: quote.Line(quote.Clip(strings.ReplaceAll(caption, "\n", "; "), captionLimit))}
			for i := 0; i < len(scene.motion) && c.env.Secrets.Empty(); i++ {
				until := scene.ended
				if i+1 < len(scene.motion) {
					until = scene.motion[i+1].at
				}
				frame.JPEG, frame.Length = scene.motion[i].jpeg, min(until.Sub(scene.motion[i].at), longestPause)
				frames = append(frames, frame)
			}
			if frame.JPEG, frame.Length = nil, stepStays; scene.failed {
				frame.Failed, frame.Length = true, failureStays
			}
			if scene.result != nil {
				scene.result.withholdIfSecret(c.env.Secrets)
				if frame.JPEG = scene.result.jpeg; frame.JPEG == nil {
					frame.Caption = quote.Line(quote.Clip("(no picture: "+scene.result.missing+") "+frame.Caption, captionLimit))
				}
			}
			frames = append(frames, frame)
		}
		cut = cut || run.clip.cut
	}
	return frames, cut
}

// WriteVideo returns the path, or "" if no video was asked for. It works after Ctrl-C too.
func (c *Collector) WriteVideo(ctx context.Context) (path string, err error) {
	if c == nil || c.video == nil {
		return "", nil
	}
	frames, cut := c.frames()
	if c.browser.Load() == nil || len(frames) == 0 {
		return "", fault.New("capture_failed", "there is no video, since no step used a tab").WithHint("leave out --video")
	}
	file, err := video.Encode(context.WithoutCancel(ctx), c.browser.Load(), frames)
	if err != nil {
		return "", fault.New("capture_failed", "the steps have run, but the browser could not encode the video: %w", err).
			WithHint("--report DIR keeps a picture of each step")
	}
	if cut {
		fmt.Fprintln(c.env.Err, "note: the video leaves out the last steps, for which it had no room")
	}
	saved, err := c.video.Save("", bytes.NewReader(file))
	if err != nil {
		return "", err
	}
	return saved.Path, nil
}
