package share

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tabwire/cdp"
)

func (s *Share) onEvent(event cdp.Event) {
	s.route(event)
	if len(s.waiting) > 0 {
		s.decide()
	}
}

// route is the whole filter for events. One goes only to the client whose session it is on, and only by a case here.
func (s *Share) route(event cdp.Event) {
	on, params := s.sessions[event.SessionID], event.Params
	domain, _, _ := strings.Cut(event.Method, ".")
	if domain == "Target" {
		s.note(params.Get("targetInfo"))
	}
	if on == nil {
		s.onOwnEvent(event)
		return
	}
	if s.holdBack(on, event) {
		return
	}
	switch {
	case domain == "Target":
		s.routeTargetEvent(on, event)
	case event.Method == "Browser.downloadWillBegin" || event.Method == "Page.downloadWillBegin":
		if s.tabOf(params.Get("frameId").Str) != nil || domain == "Page" {
			s.downloads[strings.Clone(params.Get("guid").Str)] = true
			on.emit(event.Method, params.Raw)
		}
	case event.Method == "Browser.downloadProgress":
		if s.downloads[params.Get("guid").Str] {
			on.emit(event.Method, params.Raw)
		}
	case domain == "Fetch" && on.target == nil:
		s.routeBrowsersRequest(on, event)
	case on.target == nil:
	case domain == "Fetch" || domain == "Network":
		on.emit(event.Method, s.withoutOthersCookies(on, event))
	case domain == "Page" || domain == "Inspector":
		s.observePage(on, event)
		on.emit(event.Method, params.Raw)
	case domain == "Audits":
		on.emit(event.Method, withoutCookies(params.Raw))
	case slices.Contains([]string{"Runtime", "Log", "Input", "DOM", "CSS", "Debugger", "Tracing", "WebAuthn", "WebMCP"}, domain):
		on.emit(event.Method, params.Raw)
	}
}

func (on *session) emit(method, params string) {
	on.client.write(on, `"method":`, strconv.Quote(method), `,"params":`, cmp.Or(params, "{}"))
}

func (s *Share) onOwnEvent(event cdp.Event) {
	switch event.Method {
	case "Target.targetDestroyed":
		s.forgetLater(event.Params.Get("targetId").Str)
	case "Target.detachedFromTarget":
		s.onDetached(event.Params.Get("sessionId").Str)
	}
}

func (s *Share) onDetached(id string) {
	if ended := s.sessions[id]; ended != nil {
		s.removeSession(ended)
	} else if id != "" {
		s.root.Child(id).Forget()
	}
}

// holdBack keeps an event about a tab of which it is not yet known whether it is shared.
func (s *Share) holdBack(on *session, event cdp.Event) bool {
	if len(s.waiting) == 0 {
		return false
	}
	params := event.Params
	about := s.byID[cmp.Or(params.Get("targetInfo.targetId").Str, params.Get("targetId").Str, params.Get("frameId").Str)]
	if about == nil || about.undecided == nil || about == on.target {
		return false
	}
	s.claimIfAnnounced(about, cmp.Or(params.Get("request.url").Str, params.Get("url").Str))
	about.undecided.events = append(about.undecided.events, event)
	return true
}

func (s *Share) routeTargetEvent(on *session, event cdp.Event) {
	params := event.Params
	switch event.Method {
	case "Target.targetCreated", "Target.targetInfoChanged":
		s.routeTargetInfo(on, event)
	case "Target.targetDestroyed", "Target.targetCrashed":
		if on.announced[params.Get("targetId").Str] {
			on.emit(event.Method, params.Raw)
		}
	case "Target.attachedToTarget":
		s.routeAttached(on, event)
	case "Target.detachedFromTarget":
		id := params.Get("sessionId").Str
		if s.sessions[id] != nil {
			on.emit(event.Method, params.Raw)
		}
		s.onDetached(id)
	}
}

func (s *Share) routeTargetInfo(on *session, event cdp.Event) {
	about, params := s.byID[event.Params.Get("targetInfo.targetId").Str], event.Params.Raw
	switch {
	case about == nil:
		return
	case about.tab != nil:
	case about.IsPrintDialog() && !s.ReadOnly:
		// Whose it is shows only later, in a listing.
		params = string(encode(cdp.Params{"targetInfo": cdp.Params{"targetId": about.ID, "type": about.Type, "title": "", "url": about.URL}}))
	default:
		return
	}
	if event.Method != "Target.targetCreated" && !on.announced[about.ID] {
		on.emit("Target.targetCreated", params)
	}
	on.announced[about.ID] = true
	on.emit(event.Method, params)
}

// routeAttached gives a client its new session, or lets go at once of a target that is not shared.
func (s *Share) routeAttached(on *session, event cdp.Event) {
	id, info := event.Params.Get("sessionId").Str, event.Params.Get("targetInfo")
	about := s.byID[info.Get("targetId").Str]
	if about != nil && about.tab == nil && on.target != nil && (about.Type == "iframe" || about.Type == "worker") {
		about.tab = on.target.tab
	}
	if !s.mayAttach(about) && (info.Get("type").Str != "browser" || on.target != nil) {
		s.root.Child(id).Send("Runtime.runIfWaitingForDebugger", nil)
		on.upstream.Send("Target.detachFromTarget", cdp.Params{"sessionId": id})
		return
	}
	s.addSession(on.client, on, id, about)
	on.emit(event.Method, event.Params.Raw)
}

// routeBrowsersRequest lets the requests of other tabs go on untouched.
func (s *Share) routeBrowsersRequest(on *session, event cdp.Event) {
	id := event.Params.Get("requestId").Str
	switch {
	case s.tabOf(event.Params.Get("frameId").Str) != nil:
		on.paused[strings.Clone(id)] = true
		on.emit(event.Method, s.withoutOthersCookies(on, event))
	case event.Method == "Fetch.authRequired":
		on.upstream.Send("Fetch.continueWithAuth", cdp.Params{"requestId": id, "authChallengeResponse": cdp.Params{"response": "Default"}})
	default:
		on.upstream.Send("Fetch.continueRequest", cdp.Params{"requestId": id})
	}
}

func (s *Share) observePage(on *session, event cdp.Event) {
	switch params := event.Params; event.Method {
	case "Page.frameAttached":
		s.noteFrame(params.Get("frameId").Str, on.target)
	case "Page.frameNavigated":
		s.noteFrame(params.Get("frame.id").Str, on.target)
	case "Page.windowOpen":
		s.announce(params.Get("url").Str)
	case "Page.frameRequestedNavigation":
		if strings.HasPrefix(params.Get("disposition").Str, "new") {
			s.announce(params.Get("url").Str)
		}
	case "Inspector.targetCrashed":
		// The navigation that restarts the tab has to get through.
		on.upstream.Forget()
	}
}
