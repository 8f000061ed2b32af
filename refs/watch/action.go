package watch

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"time"
	"unicode/utf8"

	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
)

// Action is a gesture, or a visit that the person made with the browser's own controls, and what it set off.
type Action struct {
	Gesture
	Tab  *tab.Tab
	Time time.Time
	// Page is the tab's URL before, and URL afterwards.
	Page, URL string
	Navigated bool
	Status    int // of the page that it led to
	Writes    []inflight.Write
	Opened    []string // tabs
	Dialog    *Dialog

	from          document
	openedChooser bool
}

// Dialog is one that the person answered.
type Dialog struct {
	Type, Message, Text string
	Accepted            bool
}

func (w *Watcher) last() *Action {
	if len(w.Actions) == 0 {
		return nil
	}
	return w.Actions[len(w.Actions)-1]
}

// Complete is the actions without what the person may still be typing. Half a value may be half a secret.
func (w *Watcher) Complete() []*Action {
	if last := w.last(); last != nil && (last.Verb == "fill" || (last.Verb == "click" && last.Mark != nil && last.Mark.Field != nil)) {
		return w.Actions[:len(w.Actions)-1]
	}
	return w.Actions[:len(w.Actions)-w.strayKeys()]
}

// A page's shortcuts are a few keys at most. A longer run outside any field may be a password that missed its own.
const (
	longestShortcut = 3
	strayTyping     = "it typed a word outside any field, which may have been a password"
)

func (a *Action) isStrayKey() bool {
	key, _ := a.Keys["key"].(string)
	return a.Verb == "press" && (utf8.RuneCountInString(key) == 1 || key == "Space") && (a.Mark == nil || a.Mark.Field == nil)
}

// strayKeys counts those at the end.
func (w *Watcher) strayKeys() (count int) {
	for count < len(w.Actions) && w.Actions[len(w.Actions)-1-count].isStrayKey() {
		count++
	}
	return count
}

// lastIn is the action that whatever happens in a tab is put down to, or nil.
func (w *Watcher) lastIn(in *watchedTab) *Action {
	if last := w.last(); last != nil && last.Tab == in.Tab {
		return last
	}
	return nil
}

func (w *Watcher) takeGesture(ctx context.Context, in *watchedTab, event event) {
	action := &Action{Tab: in.Tab, Page: in.url, URL: in.url, from: document{event.session, event.Params.Get("executionContextId").Int()}}
	if json.Unmarshal([]byte(event.Params.Get("payload").Str), &action.Gesture) != nil {
		action.Verb, action.Lacks = "click", "the page's report of it was unreadable"
	}
	if !action.Amends {
		w.findFiles(ctx, action)
		w.add(in, action)
		return
	}
	at := slices.IndexFunc(w.Actions, func(each *Action) bool { return each.ID == action.ID && each.from.is(action.from) })
	switch {
	case at < 0:
	case action.Verb == "":
		w.endInput()
		w.Actions = slices.Delete(w.Actions, at, at+1)
	default:
		amended := w.Actions[at]
		if action.Text = amended.Text; amended == w.last() {
			w.beginInput(in, amended)
		}
		amended.Gesture = action.Gesture
	}
}

// add also drops the actions that only led up to this one, as its step does that by itself.
func (w *Watcher) add(in *watchedTab, action *Action) {
	w.endInput()
	if last := w.last(); action.isStrayKey() && last != nil && last.Lacks == strayTyping {
		return
	}
	if action.isStrayKey() && w.strayKeys() == longestShortcut {
		w.Actions, action.Gesture = w.Actions[:len(w.Actions)-longestShortcut], Gesture{Verb: "press", Lacks: strayTyping}
	}
	for last := w.lastIn(in); last != nil && last.leadsUpTo(action); last = w.lastIn(in) {
		if last.openedChooser {
			action.Mark = last.Mark
		}
		w.Actions = w.Actions[:len(w.Actions)-1]
	}
	if action.Verb == "upload" && action.Mark == nil {
		action.Lacks = "nothing that was pressed asked for its files"
	}
	action.Time = time.Now()
	w.Actions = append(w.Actions, action)
	w.beginInput(in, action)
}

func (a *Action) leadsUpTo(next *Action) bool {
	if a.Page != a.URL || a.Navigated || a.Dialog != nil || len(a.Opened) > 0 {
		return false
	}
	isPress, sameElement := a.Verb == "click" || a.Verb == "dblclick", a.Element == next.Element && a.from.is(next.from)
	switch key := a.Keys["key"]; {
	case key == "Tab" || key == "Shift+Tab":
		return next.Mark != nil && next.Verb != "press"
	case next.Verb == "upload":
		return isPress && (a.openedChooser || sameElement)
	case next.Verb == "press" && a.Verb == "click":
		// The boxes of a code become one fill.
		key, _ := next.Keys["key"].(string)
		return sameElement && next.Mark != nil && next.Mark.Field != nil && utf8.RuneCountInString(key) == 1
	case next.Verb == "fill" && a.Verb == "fill":
		return sameElement && next.Edits
	case next.Verb == "fill":
		// A combobox may take text only once a click has opened it.
		return isPress && sameElement && next.Mark != nil && next.Mark.Traits.Role != "combobox"
	}
	return false
}

// findFiles puts paths in the place of an upload's names.
func (w *Watcher) findFiles(ctx context.Context, action *Action) {
	if len(action.Files) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, answersWithin)
	defer cancel()
	here, _ := filepath.Abs(".")
	for i := range action.Files {
		path := action.from.pathOf(ctx, i)
		if path == "" {
			action.Remark = "has only the names of its files, as the page left at once; put in their paths"
			break
		}
		if near, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(near) {
			path = near
		}
		action.Files[i] = path
	}
}
