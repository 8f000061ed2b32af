package download

import (
	"net/http"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/request"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

// decide sees every navigation in the browser, and lets those of other tabs pass.
func (c *Catcher) decide(held intercept.Request) (decision intercept.Decision) {
	kind := c.frames.kind(held.FrameID)
	if kind != foreign {
		c.update(func() {
			c.addNavigation(navigation{held.ID, held.URL, held.FrameID, time.Now(), kind == top || kind == popup}, held.RedirectedFrom)
			if held.Method != http.MethodGet {
				c.posted = append(c.posted, held.URL)
			}
		})
	}
	if kind == popup {
		decision = c.tab.Interceptor().Decide(held)
		c.fail(decision.Block)
	}
	if kind == top || kind == popup {
		decision.Capture = c.judge
	}
	return decision
}

// noticeBlock ends the wait when the tab's own rules stop its navigation or a new tab's, which then never reaches decide.
func (c *Catcher) noticeBlock(event cdp.Event) {
	asked := intercept.Request{Method: http.MethodGet, Type: intercept.Document, FrameID: c.frames.top}
	switch params := event.Params; {
	case !c.tab.Owns(event):
	case event.Method == "Page.windowOpen":
		asked.URL = params.Get("url").Str
	case event.Method == "Network.requestWillBeSent" && params.Get("type").Str == intercept.Document:
		// One that a service worker answers never reaches decide either.
		started := navigation{url: params.Get("request.url").Str, frameID: params.Get("frameId").Str, began: time.Now()}
		if !params.Get("redirectResponse").Exists() {
			c.update(func() { c.addNavigation(started, "") })
		}
		if started.frameID == c.frames.top {
			asked.Method, asked.URL = params.Get("request.method").Str, started.url
		}
	}
	if request.IsWeb(asked.URL) {
		c.fail(c.tab.Interceptor().Decide(asked).Block)
	}
}

// judge makes a download of a file that the browser would show in the page's place, such as a PDF or a picture.
func (c *Catcher) judge(response *intercept.Response) {
	address := request.Shown(response.Request.URL)
	isFile := response.Status == http.StatusOK && tab.MediaType(response.Header) != "" && !isPage(response.Header)
	if !isFile && !request.IsRedirect(response.Status) {
		c.update(func() {
			for _, each := range c.navigations {
				each.awaited = each.awaited && each.id != response.Request.ID
			}
		})
	}
	switch {
	case response.Failure != "" && response.Failure != "Aborted":
		c.fail(fault.New("network_error", "%s did not answer: %s", address, response.Failure).WithHint("check that its server is up"))
	case response.Status >= http.StatusBadRequest:
		c.fail(fault.New("http_status", "%s answered with status %d", address, response.Status).WithHint("tabwire snapshot"))
	case isFile && !tab.IsAttachment(response.Header):
		_, name, _ := strings.Cut(response.Header.Get("Content-Disposition"), ";")
		response.ReleaseWith(http.Header{"Content-Disposition": {"attachment;" + name}})
		return
	}
	response.Release()
}
