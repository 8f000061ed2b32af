package perf

import (
	"context"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/stack"
)

// Profile samples a tab's scripts. The Performance API names only where a task began, which is often in a framework.
type Profile struct{ session *cdp.Session }

// Hotspot is the function that took the most time, counting that of the libraries that it called.
type Hotspot struct {
	Function stack.Frame // not yet mapped
	Took     time.Duration
}

// StartProfile starts to sample.
func StartProfile(ctx context.Context, session *cdp.Session) (Profile, error) {
	return Profile{session}, cdp.WaitAll(ctx, session.Send("Profiler.enable", nil), session.Send("Profiler.start", nil))
}

// Stop returns nothing if the page's own code took no time, or the page has moved to another process.
func (p Profile) Stop(ctx context.Context) Hotspot {
	stopping := p.session.Send("Profiler.stop", nil)
	p.session.Send("Profiler.disable", nil)
	answer, _ := stopping.Wait(ctx)
	return hotspotOf(answer.Get("profile"))
}

func hotspotOf(profile gjson.Result) (hottest Hotspot) {
	// A node comes before its children.
	owners := map[int64]stack.Frame{}
	for _, node := range profile.Get("nodes").Array() {
		id := node.Get("id").Int()
		if frame := stack.OfCall(node.Get("callFrame")); frame.URL != "" && !frame.Library {
			owners[id] = frame
		}
		for _, child := range node.Get("children").Array() {
			owners[child.Int()] = owners[id]
		}
	}
	took, deltas := map[stack.Frame]time.Duration{}, profile.Get("timeDeltas").Array()
	for i, sample := range profile.Get("samples").Array() {
		if owner := owners[sample.Int()]; owner.URL != "" && i+1 < len(deltas) {
			if took[owner] += time.Duration(deltas[i+1].Int()) * time.Microsecond; took[owner] > hottest.Took {
				hottest = Hotspot{owner, took[owner]}
			}
		}
	}
	return hottest
}
