//go:build stress && linux

package stress

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// footprint is what a tab holds after a garbage collection.
type footprint struct{ heapKB, nodes, listeners, renderersMB, browserMB int64 }

func footprintOf(t *testing.T, browser *harness.Browser, tab harness.Tab) footprint {
	call(t, tab.Socket, "HeapProfiler.collectGarbage", nil)
	heap, counters := call(t, tab.Socket, "Runtime.getHeapUsage", nil), call(t, tab.Socket, "Memory.getDOMCounters", nil)
	resident := map[string]int64{}
	for _, process := range call(t, browser.Socket, "SystemInfo.getProcessInfo", nil).Get("processInfo").Array() {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Get("id").Int()))
		if _, rest, running := strings.Cut(string(status), "RssAnon:"); running {
			kilobytes, _ := strconv.ParseInt(strings.Fields(rest)[0], 10, 64)
			resident[process.Get("type").Str] += kilobytes
		}
	}
	return footprint{
		(heap.Get("usedSize").Int() + heap.Get("embedderHeapUsedSize").Int()) >> 10,
		counters.Get("nodes").Int(), counters.Get("jsEventListeners").Int(), resident["renderer"] >> 10, resident["browser"] >> 10,
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	browser, site := ownBrowser(t, false), fixtures(t)
	tw := newTool(t, browser)
	tw.must("goto", site.URL+"/churn")
	tab := browser.Tab(t, "/churn")
	mix := [][]string{
		{"click", "#again"}, {"snapshot"}, {"fill", "#word", "mug"}, {"eval", "({rows: [...rows.children].length})"},
		{"read"}, {"hover", "#word"}, {"count", "li"}, {"press", "Backspace"},
	}
	const parts = 5
	var marks []footprint
	for part := range parts {
		for i := range *commands / parts {
			tw.must(mix[i%len(mix)]...)
		}
		marks = append(marks, footprintOf(t, browser, tab))
		t.Logf("after %d commands: %+v", (part+1)**commands/parts, marks[part])
	}
	// The first part warms up the engine. The allowance is for the refs of removed elements, of which 2,000 are kept.
	first, last := marks[0], marks[parts-1]
	if last.heapKB > first.heapKB+1500 || last.nodes > first.nodes+300 || last.listeners > first.listeners+50 {
		t.Errorf("the tab grew from %+v to %+v", first, last)
	}
}
