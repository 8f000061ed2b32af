package watch

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/internal/origin"
)

type watchedTab struct {
	*tab.Tab
	// requests is given each event in its turn, after the gesture that caused it.
	requests  *inflight.Tracker
	url       string
	documents map[string]document // by frame id
	// requested says that the page has asked for the next navigation, and departure describes one that it has not.
	requested bool
	departure gjson.Result
	dialog    *Dialog // the one that is open
	// announced is the address of the last tab that the page opened.
	announced string
}

// Add starts watching a tab, and the tabs that it opens.
func (w *Watcher) Add(ctx context.Context, open *tab.Tab) error {
	in := &watchedTab{Tab: open, requests: inflight.New(open.MainFrame), documents: map[string]document{}}
	w.tabs = append(w.tabs, in)
	w.stops = append(w.stops, open.Listen(func(received cdp.Event) {
		if session := open.SessionOf(received); session != nil {
			w.queue.put(event{received, in, session})
		}
	}))
	stop, err := open.Follow(ctx, func(session *cdp.Session) *cdp.Pending {
		open.WatchNetwork(session)
		open.Once(session, "Runtime.enable", nil)
		session.Send("Page.enable", cdp.Params{"enableFileChooserOpenedEvent": true})
		session.Send("Runtime.addBinding", cdp.Params{"name": binding, "executionContextName": w.world})
		return session.Send("Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": w.source, "worldName": w.world, "runImmediately": true})
	})
	if err != nil {
		return err
	}
	w.stops = append(w.stops, stop)
	// A page that was loaded ahead of time would come without the script.
	open.Send("Page.setPrerenderingAllowed", cdp.Params{"isAllowed": false})
	open.Send("Target.setDiscoverTargets", cdp.Params{"discover": true, "filter": []cdp.Params{{"type": "page"}}})
	info, err := open.Info(ctx)
	in.url = info.URL
	w.lookAgain(in)
	return err
}

func (w *Watcher) take(ctx context.Context, received event) {
	in, params, last := received.in, received.Params, w.lastIn(received.in)
	switch received.Method {
	case "Runtime.bindingCalled":
		if received.isGesture() {
			w.takeGesture(ctx, in, received)
		}
	case "Runtime.executionContextCreated":
		if created := params.Get("context"); created.Get("name").Str == w.world {
			in.documents[created.Get("auxData.frameId").Str] = document{received.session, created.Get("id").Int()}
		}
	case "Page.fileChooserOpened":
		if last != nil {
			last.openedChooser = true
		}
		if from, known := in.documents[params.Get("frameId").Str]; known {
			asking, cancel := context.WithTimeout(ctx, answersWithin)
			from.followChooser(asking, params)
			cancel()
		}
	case "Page.javascriptDialogOpening":
		in.dialog = &Dialog{Type: params.Get("type").Str, Message: params.Get("message").Str}
	case "Page.javascriptDialogClosed":
		if asked := in.dialog; asked != nil && asked.Type != "alert" && last != nil {
			asked.Accepted, asked.Text, last.Dialog = params.Get("result").Bool(), params.Get("userInput").Str, asked
		}
		in.dialog = nil
		w.lookAgain(in)
	case "Page.windowOpen":
		in.announced = params.Get("url").Str
	case "Target.targetCreated":
		w.followPopup(ctx, in, cdp.TargetFrom(params.Get("targetInfo")))
	default:
		w.followNavigation(ctx, in, received)
	}
	activity := in.requests.Activity()
	if in.requests.Observe(received.Event); in.requests.Activity() != activity && w.input != nil && w.input.in == in {
		w.lookAgain(in)
	}
}

func (w *Watcher) followPopup(ctx context.Context, in *watchedTab, created cdp.Target) {
	// A tab that a middle click opens names no opener.
	isOwn := created.OpenerID == in.ID || (created.OpenerID == "" && in.announced != "" && created.URL == in.announced)
	if !isOwn || len(w.Actions) == 0 || slices.ContainsFunc(w.tabs, func(each *watchedTab) bool { return each.ID == created.ID }) {
		return
	}
	if opener := w.lastIn(in); opener != nil {
		opener.Opened = append(opener.Opened, created.ID)
	}
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	popup, err := w.open(ctx, created.ID)
	if err == nil {
		err = w.Add(ctx, popup)
	}
	// One that closed at once was a download.
	if err != nil && ctx.Err() != nil {
		w.add(in, &Action{Tab: in.Tab, Gesture: Gesture{Verb: "follow", Lacks: "a new tab could not be watched"}})
	}
}

// followNavigation puts a navigation down to the last gesture, unless the person made it with the browser's own controls.
func (w *Watcher) followNavigation(ctx context.Context, in *watchedTab, received event) {
	params := received.Params
	if frame := params.Get("frameId").Str + params.Get("frame.id").Str; received.Method == "Page.frameRequestedNavigation" && params.Get("disposition").Str != "currentTab" {
		in.announced = params.Get("url").Str
		return
	} else if frame != in.MainFrame() {
		return
	}
	switch received.Method {
	case "Page.frameRequestedNavigation":
		in.requested = true
	case "Page.frameStartedNavigating":
		if in.departure = (gjson.Result{}); !in.requested {
			in.departure = params
		}
		in.requested = false
	case "Page.frameNavigated":
		w.arrive(ctx, in, params.Get("frame.url").Str+params.Get("frame.urlFragment").Str, true)
	case "Page.navigatedWithinDocument":
		in.requested = false
		w.arrive(ctx, in, params.Get("url").Str, false)
	case "Page.loadEventFired":
		w.lookAgain(in)
	}
}

func (w *Watcher) arrive(ctx context.Context, in *watchedTab, url string, isNewDocument bool) {
	kind, asked := in.departure.Get("navigationType").Str, in.departure.Get("url").Str
	last, before := w.lastIn(in), in.url
	in.departure, in.url = gjson.Result{}, url
	// A page's own button may go back too.
	justPressed := last != nil && w.input != nil && last.Verb == "click" && last.Page == last.URL && !last.Navigated
	visit := &Action{Tab: in.Tab, Page: before, Gesture: Gesture{Verb: "goto", Keys: map[string]any{"url": asked}}}
	switch {
	case kind == "" || (origin.Of(asked) == "" && !strings.HasPrefix(asked, "file:")):
	case strings.HasPrefix(kind, "reload"):
		visit.Gesture, last = Gesture{Verb: "reload"}, visit
	case strings.HasPrefix(kind, "history") && !justPressed, !strings.HasPrefix(kind, "history") && in.wasTyped(ctx, url):
		last = visit
	}
	if last == visit {
		w.add(in, visit)
	}
	if last != nil && (origin.Of(url) != "" || strings.HasPrefix(url, "file:")) {
		last.URL, last.Navigated = url, last.Navigated || isNewDocument
	}
	w.lookAgain(in)
}

// wasTyped tells the address bar and a bookmark from a navigation that another process asked for, as a frame or a popup may.
func (t *watchedTab) wasTyped(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeout(ctx, answersWithin)
	defer cancel()
	history, _ := t.Call(ctx, "Page.getNavigationHistory", nil)
	for _, entry := range slices.Backward(history.Get("entries").Array()) {
		if entry.Get("url").Str == url {
			return !slices.Contains([]string{"link", "form_submit", "auto_toplevel"}, entry.Get("transitionType").Str)
		}
	}
	// It has sent the tab on already, or the tab has closed.
	return true
}
