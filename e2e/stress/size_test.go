//go:build stress && linux

package stress

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

const (
	// Each job is done at a tenth of its size, and whole. A cost that grew with the square would be a hundredfold.
	sizeRatio, costRatio = 10, 30
	// Processor time comes in ticks, so less than this says nothing.
	leastTime = 50 * time.Millisecond
)

// cost is in processor time, which unlike the clock's changes little on a busy machine.
type cost struct {
	outcome
	browserCPU time.Duration
	peakMB     int
}

func (c cost) total() time.Duration { return c.cpu + c.browserCPU }

func processorTimes(t *testing.T, browser *harness.Browser) map[int64]float64 {
	seconds := map[int64]float64{}
	for _, process := range call(t, browser.Socket, "SystemInfo.getProcessInfo", nil).Get("processInfo").Array() {
		seconds[process.Get("id").Int()] = process.Get("cpuTime").Float()
	}
	return seconds
}

func (tw tool) measure(browser *harness.Browser, args ...string) (spent cost) {
	before := processorTimes(tw.t, browser)
	command := tw.start(append([]string{"--timeout", "2m"}, args...)...)
	spent.peakMB = harness.PeakMegabytes(command.Process.Pid)
	spent.outcome = command.wait()
	for id, seconds := range processorTimes(tw.t, browser) {
		spent.browserCPU += time.Duration((seconds - before[id]) * float64(time.Second))
	}
	return spent
}

func compare(t *testing.T, name string, small, large cost) {
	t.Helper()
	timeRatio := float64(large.total()) / float64(max(small.total(), leastTime))
	t.Logf("%-18s %s in %v; processor %v to %v (%.1fx); peak %d to %d MB", name, large.code(), large.took.Round(time.Millisecond),
		small.total().Round(time.Millisecond), large.total().Round(time.Millisecond), timeRatio, small.peakMB, large.peakMB)
	if timeRatio > costRatio || large.peakMB > sizeRatio*max(small.peakMB, 15) {
		t.Errorf("the cost of %s grows faster than its job", name)
	}
}

func TestLargePages(t *testing.T) {
	shapes := []struct {
		name     string
		size     int
		controls func(size int) int
		refusal  string // what the whole size may be refused with
	}{
		{"elements", *elements, func(size int) int { return (size+6)/7*2 + 1 }, "ok"},
		{"fields", *fields, func(size int) int { return size/4*4 + 1 }, "ok"},
		{"depth", *depth, func(int) int { return 1 }, "too_deep"},
		{"frames", *frames, func(size int) int { return 3*size + 1 }, "ok"},
	}
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			browser, site := ownBrowser(t, false), fixtures(t)
			tw := newTool(t, browser)
			tw.must("goto", site.URL+"/tally")
			jobs := [][]string{{"goto"}, {"snapshot"}, {"snapshot", "--all", "-i"}, {"click", "#last"}, {"read"}}
			measureAll := func(size int, refusal string) (costs []cost) {
				jobs[0] = []string{"goto", fmt.Sprintf("%s/sized?%s=%d", site.URL, shape.name, size)}
				for _, job := range jobs {
					costs = append(costs, tw.measure(browser, job...))
					costs[len(costs)-1].expect(t, "ok", refusal)
				}
				if all := costs[2]; all.exit == 0 && int(all.Get("data.elements.#").Int()) != shape.controls(size) {
					t.Errorf("the snapshot has %s of %d controls", all.Get("data.elements.#"), shape.controls(size))
				}
				if after := browser.Tab(t, "/sized").Eval(t, "last.nextSibling?.data").Str; after != "Pressed" {
					t.Errorf("the click did not land: %v", costs[3].outcome)
				}
				return costs
			}
			small, large := measureAll(shape.size/sizeRatio, "ok"), measureAll(shape.size, shape.refusal)
			jobs[0] = jobs[0][:1]
			for i, job := range jobs {
				compare(t, strings.Join(job, " "), small[i], large[i])
			}
			tw.recovers(site)
		})
	}
}

func TestLargeResult(t *testing.T) {
	browser, site := ownBrowser(t, false), fixtures(t)
	tw := newTool(t, browser)
	tw.must("goto", site.URL+"/tally")
	for name, script := range map[string]string{
		"eval, one string": `"0123456789".repeat(%d / 10)`,
		"eval, records":    `Array.from({length: %d / 100}, (_, n) => ({n, text: "x".repeat(83)}))`,
	} {
		measure := func(bytes int) cost {
			spent := tw.measure(browser, "eval", fmt.Sprintf(script, bytes))
			if spent.expect(t, "ok"); len(spent.Get("data.value").Raw) < bytes {
				t.Errorf("%d of %d bytes came", len(spent.Get("data.value").Raw), bytes)
			}
			return spent
		}
		compare(t, name, measure(*resultMB*1e6/sizeRatio), measure(*resultMB*1e6))
	}
}
