package tab

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/internal/waits"
)

// downloadGuard keeps a navigation from leaving a file behind. Where downloads go is one setting for the whole browser,
// so it stops this tab's response instead.
type downloadGuard struct {
	tab     *Tab
	refused atomic.Bool
	ended   chan string // the last state of a download that began all the same
	stop    func()
}

func (t *Tab) refuseDownloads() *downloadGuard {
	const ruleName = "no downloads"
	g := &downloadGuard{tab: t, ended: make(chan string, 1)}
	guid := ""
	// Some files are known only by their first bytes, or come by no request. Those are cancelled as they begin.
	stopListening := t.Listen(func(event cdp.Event) {
		switch params := event.Params; {
		case event.SessionID != t.Session.ID():
		case event.Method == "Page.downloadWillBegin" && params.Get("frameId").Str == t.MainFrame() && guid == "":
			guid = params.Get("guid").Str
			go g.cancel(guid)
		case event.Method == "Page.downloadProgress" && params.Get("guid").Str == guid && params.Get("state").Str != "inProgress" && len(g.ended) == 0:
			g.ended <- params.Get("state").Str
		}
	})
	t.Interceptor().Send(intercept.Rule{Name: ruleName, Type: intercept.Document, Review: func(request intercept.Request) func(*intercept.Response) {
		if request.FrameID == t.MainFrame() {
			return g.judge
		}
		return nil
	}})
	g.stop = func() {
		stopListening()
		t.Interceptor().Remove(ruleName)
	}
	return g
}

func (g *downloadGuard) judge(response *intercept.Response) {
	hasFile := response.Status >= http.StatusOK && response.Status < http.StatusMultipleChoices && response.Status != http.StatusNoContent
	if hasFile && (IsAttachment(response.Header) || !mayShow(MediaType(response.Header))) {
		g.refused.Store(true)
		response.Abort()
		return
	}
	response.Release()
}

func (g *downloadGuard) cancel(guid string) {
	ctx, cancel := context.WithTimeout(context.Background(), waits.FrameAnswer)
	defer cancel()
	// Asking for the tab's context first would lose the race with a small file.
	if g.tab.Do(ctx, "Browser.cancelDownload", cdp.Params{"guid": guid}) == nil {
		return
	}
	if params, err := g.tab.InContext(ctx, cdp.Params{"guid": guid}); err == nil {
		_, _ = g.tab.Browser.Call(ctx, "Browser.cancelDownload", params) // cancelled says how it went
	}
}

// cancelled reports whether the download that began has left nothing.
func (g *downloadGuard) cancelled() bool {
	select {
	case state := <-g.ended:
		return state == "canceled"
	case <-time.After(waits.FrameAnswer):
		return false
	}
}

// MediaType is a response's Content-Type, without its parameters.
func MediaType(header http.Header) string {
	kind, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(kind))
}

// IsAttachment reports whether a response asks to be saved.
func IsAttachment(header http.Header) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(header.Get("Content-Disposition"))), "attachment")
}

// mayShow is false for the media types that the browser always saves.
func mayShow(mediaType string) bool {
	family, subtype, _ := strings.Cut(mediaType, "/")
	if family == "text" {
		return !slices.Contains([]string{"csv", "tab-separated-values", "calendar", "vcard", "x-vcard", "rtf"}, subtype)
	}
	shown := []string{"pdf", "json", "xml", "script", "ogg", "mpegurl", "unknown"}
	return family != "application" || slices.ContainsFunc(shown, func(ending string) bool { return strings.HasSuffix(subtype, ending) })
}
