package tab

import (
	"sync"
	"time"

	"tabwire/cdp"
)

const screenAnswersWithin = 2 * time.Second

// screenGuard undoes what an action puts before the person at a headed browser: a tab that takes the place of theirs,
// and the print dialog.
type screenGuard struct {
	tab           *Tab
	before        *cdp.Pending // the tabs, and which were in front
	discovering   *cdp.Pending // what comes before its answer was there already
	stopListening func()
	undo          []func() // only for the goroutine that runs the action
	working       sync.WaitGroup

	mu      sync.Mutex            // guards the fields below
	family  map[string]cdp.Target // the tab, and those that it has opened meanwhile
	fresh   map[string]bool       // other new targets, which may turn out to be print dialogs
	earlier []string              // the tabs that were there before
	printed bool
	stopped bool
}

func guardScreen(t *Tab) *screenGuard {
	g := &screenGuard{tab: t, family: map[string]cdp.Target{}, fresh: map[string]bool{}}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stopListening = t.Listen(g.observe)
	g.before = t.Send("Target.getTargets", cdp.Params{"filter": []cdp.Params{{"type": "tab"}}})
	// A print dialog starts as "other".
	g.discovering = t.Send("Target.setDiscoverTargets", cdp.Params{"discover": true, "filter": []cdp.Params{{"type": "page"}, {"type": "other"}}})
	return g
}

// stop returns once all is undone, and reports whether the page printed.
func (g *screenGuard) stop() (printed bool) {
	g.stopListening()
	g.mu.Lock()
	g.stopped = true
	g.mu.Unlock()
	g.working.Wait()
	g.tab.Send("Target.setDiscoverTargets", cdp.Params{"discover": false})
	for _, undo := range g.undo {
		undo()
	}
	return g.printed
}

func (g *screenGuard) earlierTabs() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.earlier
}

func (g *screenGuard) observe(event cdp.Event) {
	if event.SessionID != g.tab.Session.ID() {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	target := cdp.TargetFrom(event.Params.Get("targetInfo"))
	_, known := g.family[target.ID]
	_, byPopup := g.family[target.OpenerID]
	switch isNew := event.Method == "Target.targetCreated" && g.discovering.Answered(); {
	case g.stopped:
	case event.Method == "Page.javascriptDialogOpening" && event.Params.Get("type").Str == "beforeunload":
		// The browser raises a tab to ask "Leave site?".
		g.working.Go(g.restoreFront)
	case known || target.ID == g.tab.ID:
		g.family[target.ID] = target
	case event.Method == "Target.targetCreated" && !isNew:
		g.earlier = append(g.earlier, target.ID)
	case isNew && target.IsTab() && (byPopup || g.tab.opened(target)):
		g.family[target.ID] = target
		g.working.Go(g.restoreFront)
	case isNew && target.OpenerID == "":
		g.fresh[target.ID] = true
	case g.fresh[target.ID] && target.IsPrintDialog():
		delete(g.fresh, target.ID)
		g.working.Go(func() { g.cancelIfOwn(target.ID) })
	}
}
