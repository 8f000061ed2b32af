// Package evidence looks at the page after each step of a run, and writes what it saw as a report and a video.
package evidence

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tabwire/cdp"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/internal/quote"
	"tabwire/internal/textfile"
)

// What a command keeps, in bytes. Runs that failed have room of their own, so that those that passed cannot use it up.
const (
	passedRoom = 30 * textfile.Megabyte
	failedRoom = 60 * textfile.Megabyte
	videoRoom  = 400 * textfile.Megabyte
)

// VideoFlag asks for a video.
type VideoFlag struct {
	Video string `placeholder:"FILE" help:"Write an MP4 of the steps, with secrets masked."`
}

// Collector has the evidence of one command. Its runs may go on side by side. A nil one collects nothing.
type Collector struct {
	env     *verb.Env
	started time.Time
	folder  string
	video   *outfile.Destination

	// failureBytes counts the failed steps alone of runs that found no room.
	passedBytes, failedBytes, failureBytes, videoBytes atomic.Int64
	// browser is one that a run has used, and that can encode the video.
	browser atomic.Pointer[cdp.Browser]

	mu   sync.Mutex // guards runs
	runs map[int][]*Run
}

// Start fails now if the report's folder or the video's file cannot be written. Either may be "". Close the result.
func Start(env *verb.Env, folder, video string) (c *Collector, err error) {
	if folder == "" && video == "" {
		return nil, nil
	}
	if video != "" && !strings.EqualFold(filepath.Ext(video), ".mp4") {
		return nil, fault.New("bad_usage", "--video writes an MP4, and %s is not named as one", quote.Text(video)).WithHint("--video run.mp4")
	}
	c = &Collector{env: env, started: time.Now(), folder: folder, runs: map[int][]*Run{}}
	if folder != "" {
		err = c.clearReport()
	}
	if err == nil && video != "" {
		c.video, err = outfile.Prepare(video)
	}
	return c, err
}

// Close drops a video that was not written.
func (c *Collector) Close() {
	if c != nil && c.video != nil {
		c.video.Close()
	}
}

// NewRun begins an attempt at a test or a row, whose number puts it in order.
func (c *Collector) NewRun(number int, title string) *Run {
	if c == nil {
		return nil
	}
	run := &Run{collector: c, number: number, title: title, started: time.Now()}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.runs[number] = append(c.runs[number], run)
	return run
}

func (c *Collector) runsInOrder() (runs []*Run) {
	for _, attempts := range c.runs {
		runs = append(runs, attempts...)
	}
	slices.SortStableFunc(runs, func(a, b *Run) int { return cmp.Compare(a.number, b.number) })
	return runs
}

// take counts bytes against a room, if they fit.
func take(used *atomic.Int64, bytes, room int) bool {
	if used.Add(int64(bytes)) <= int64(room) {
		return true
	}
	used.Add(-int64(bytes))
	return false
}

// Files are those that were written, for a command's JSON.
type Files struct {
	Report string `json:"report,omitempty"`
	HTML   string `json:"html_report,omitempty"`
	Video  string `json:"video,omitempty"`
}

// Lines tells a person where to look.
func (f Files) Lines() (lines []string) {
	if f.HTML != "" {
		lines = append(lines, "report: "+quote.Line(f.HTML))
	}
	if f.Video != "" {
		lines = append(lines, "video: "+quote.Line(f.Video))
	}
	return lines
}
