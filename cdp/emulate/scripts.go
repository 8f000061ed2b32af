package emulate

import (
	"context"
	_ "embed"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

//go:embed js/page/resizes.js
var resizesScript string

//go:embed js/page/mark.js
var markScript string

// InitScript runs in each new document before the page's own scripts.
type InitScript struct {
	Path   string `json:"path"`
	Source string `json:"source"`
}

// startScripts are those that one connection has registered for new documents.
type startScripts struct {
	tab *tab.Tab

	mu         sync.Mutex
	registered map[*cdp.Session][]*cdp.Pending
}

// set replaces a session's scripts. It never waits. The emulator's own also run in the documents that are there.
func (s *startScripts) set(session *cdp.Session, old, wanted Settings) (sent []*cdp.Pending) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, call := range s.registered[session] {
		if !call.Answered() {
			continue
		}
		if added, err := call.Wait(context.Background()); err == nil {
			session.Send("Page.removeScriptToEvaluateOnNewDocument", cdp.Params{"identifier": added.Get("identifier").Str})
		}
	}
	add := func(source string, now bool) {
		s.tab.Once(session, "Page.enable", nil)
		sent = append(sent, session.Send("Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": source, "runImmediately": now}))
	}
	if old.Time+wanted.Time != "" {
		add(clockAt(wanted.Time), true)
		if session != s.tab.Session {
			// A worker has no documents.
			session.Send("Runtime.evaluate", cdp.Params{"expression": clockAt(wanted.Time), "silent": true})
		}
	}
	if scale := wanted.pixelRatio(); scale != 0 {
		s.tab.Once(session, "Page.enable", nil)
		sent = append(sent, session.Send("Page.addScriptToEvaluateOnNewDocument",
			cdp.Params{"source": invoked(resizesScript, fmt.Sprint(scale)), "runImmediately": true, "worldName": "tabwire-emulation"}))
	}
	if wanted.startsEarly() {
		add(invoked(markScript, ""), true)
	}
	if wanted.Passkey {
		add(invoked(passkeysScript, ""), true)
	}
	for _, script := range wanted.InitScripts {
		add(script.Source+"\n//# sourceURL="+url.PathEscape(filepath.Base(script.Path)), false)
	}
	if s.registered[session] = sent; len(sent) == 0 {
		delete(s.registered, session)
	}
	return sent
}

// startsEarly reports whether something must be there before a page's own scripts run.
func (s Settings) startsEarly() bool { return s.Time != "" || len(s.InitScripts) > 0 }

// invoked turns the source of a function into a call of it.
func invoked(function, argument string) string {
	return "(" + strings.TrimSuffix(strings.TrimSpace(function), ";") + ")(" + argument + ")"
}
