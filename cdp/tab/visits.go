package tab

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"tabwire/cdp"
	"tabwire/internal/origin"
)

// Visits is where a tab has been, as far as a login can have been left there.
type Visits struct {
	// Origins are those of the top frame's documents and redirects, of frames that sent something, and of the
	// site's own servers that were sent something. Adverts and content networks are none of these.
	Origins []string
	// Answers are the addresses of pages that came in answer to a form, with no redirect.
	Answers []string
}

// Observe takes note of an event of the tab whose top frame is mainFrame.
func (v *Visits) Observe(event cdp.Event, mainFrame string) {
	if event.Method != "Network.requestWillBeSent" {
		return
	}
	params := event.Params
	kind, address := params.Get("type").Str, params.Get("request.url").Str
	sends := params.Get("request.method").Str != http.MethodGet
	switch {
	case kind == "Document" && params.Get("frameId").Str == mainFrame:
		v.Add(address)
		redirected := params.Get("redirectResponse.url").Str
		v.Answers = slices.DeleteFunc(v.Answers, func(each string) bool { return each == redirected })
		if sends {
			v.Answers = report(v.Answers, address)
		}
	case sends && (kind == "Document" || kind == "XHR" || kind == "Fetch"):
		v.Add(params.Get("documentURL").Str)
		if params.Get("request.isSameSite").Bool() {
			v.Add(address)
		}
	}
}

// Add counts the origin of an address as visited.
func (v *Visits) Add(address string) {
	if visited := origin.Of(address); visited != "" && !slices.Contains(v.Origins, visited) {
		v.Origins = append(v.Origins, visited)
	}
}

// AddHistory adds the pages that the tab can go back or forward to, which covers moves made between commands.
func (t *Tab) AddHistory(ctx context.Context, visits *Visits) error {
	past, err := t.history(ctx)
	for _, entry := range past.entries {
		visits.Add(entry.url)
	}
	return err
}

// FollowPerson notes where a person takes the tab, popups included. Unlike a Watch, it leaves dialogs and file
// choosers to them.
func (t *Tab) FollowPerson() (stop func() Visits) {
	var mu sync.Mutex
	var visits Visits
	popups := map[string]bool{t.ID: true}
	stopListening := t.Listen(func(event cdp.Event) {
		if !t.Owns(event) {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		visits.Observe(event, t.MainFrame())
		if target := cdp.TargetFrom(event.Params.Get("targetInfo")); popups[target.OpenerID] && target.IsTab() {
			popups[target.ID] = true
			visits.Add(target.URL)
		}
	})
	t.Send("Target.setDiscoverTargets", cdp.Params{"discover": true})
	return func() Visits {
		stopListening()
		t.Send("Target.setDiscoverTargets", cdp.Params{"discover": false})
		mu.Lock()
		defer mu.Unlock()
		return visits
	}
}
