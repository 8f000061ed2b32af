package share

import (
	"cmp"
	"html"
	"net/http"
	"slices"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

const socketBase = "ws://localhost/devtools/"

// routes are those of a browser's debugging port that commands use.
func (s *Share) routes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /json", s.list)
	routes.HandleFunc("GET /json/list", s.list)
	routes.HandleFunc("GET /json/version", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(encode(cdp.Params{"Browser": "tabwire share", "webSocketDebuggerUrl": socketBase + "browser"}))
	})
	routes.HandleFunc("GET /devtools/browser", s.connect)
	routes.HandleFunc("GET /devtools/page/{id}", s.connect)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.tasks.push(func() { s.identify(connectionOf(r), r.Header.Get(cdp.CommandHeader)) })
		routes.ServeHTTP(w, r)
	})
}

// list has the latest tab first. It asks the browser, which does not announce every new title.
func (s *Share) list(w http.ResponseWriter, _ *http.Request) {
	entries := []cdp.Params{}
	err := s.ask("Target.getTargets", cdp.Params{}, func(listing gjson.Result) {
		var shared []*target
		for _, info := range listing.Get("targetInfos").Array() {
			if known := s.note(info); s.mayAttach(known) && info.Get("subtype").Str == "" {
				shared = append(shared, known)
			}
		}
		slices.SortFunc(shared, func(one, other *target) int { return cmp.Compare(other.order, one.order) })
		for _, each := range shared {
			entries = append(entries, cdp.Params{
				"id": each.ID, "type": each.Type, "title": html.EscapeString(each.Title), "url": each.URL, "parentId": each.ParentID,
				"webSocketDebuggerUrl": socketBase + "page/" + each.ID,
			})
		}
	})
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	_, _ = w.Write(encode(entries))
}

// connect gives a socket its own session on a shared target, or on the browser.
func (s *Share) connect(w http.ResponseWriter, r *http.Request) {
	id, allowed := r.PathValue("id"), true
	method, params := "Target.attachToBrowserTarget", cdp.Params{}
	if id != "" {
		method, params = "Target.attachToTarget", cdp.Params{"targetId": id, "flatten": true}
		s.await(func() { allowed = s.mayAttach(s.byID[id]) })
	}
	joined := &client{connection: connectionOf(r), outbox: newQueue[[]byte]()}
	var err error
	if allowed {
		err = s.ask(method, params, func(attached gjson.Result) {
			joined.root = s.addSession(joined, nil, attached.Get("sessionId").Str, s.byID[id])
		})
	}
	switch {
	case !allowed || cdp.Refused(err, noSuchTarget):
		// The browser's own words: a tab that is not shared is not told from one that is not there.
		http.Error(w, "No such target id: "+id, http.StatusInternalServerError)
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadGateway)
	default:
		defer s.tasks.push(func() { s.leave(joined) })
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			s.converse(r.Context(), joined, socket)
		}
	}
}
