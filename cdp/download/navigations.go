package download

import (
	"net/http"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/request"
	"tabwire/internal/fault"
)

// decide sees every navigation in the browser, and lets those of other tabs pass.
func (c *Catcher) decide(held intercept.Request) (verdict intercept.Verdict) {
	kind := c.frames.kind(held.FrameID)
	if kind != foreign && held.Method != http.MethodGet {
		c.update(func() { c.posted = append(c.posted, held.URL) })
	}
	if kind == popup {
		verdict = c.tab.Interceptor().Decide(held)
		c.fail(verdict.Block)
	}
	if kind == top || kind == popup {
		verdict.Capture = c.judge
	}
	return verdict
}

// noticeBlock ends the wait when the tab's own rules stop its navigation or a new tab's, which then never reaches decide.
func (c *Catcher) noticeBlock(event cdp.Event) {
	asked := intercept.Request{Method: http.MethodGet, Type: intercept.Document, FrameID: c.tab.ID}
	switch params := event.Params; {
	case !c.tab.Owns(event):
	case event.Method == "Page.windowOpen":
		asked.URL = params.Get("url").Str
	case event.Method == "Network.requestWillBeSent" && params.Get("type").Str == intercept.Document && params.Get("frameId").Str == c.tab.ID:
		asked.Method, asked.URL = params.Get("request.method").Str, params.Get("request.url").Str
	}
	if request.IsWeb(asked.URL) {
		c.fail(c.tab.Interceptor().Decide(asked).Block)
	}
}

// judge makes a download of a file that the browser would show in the page's place, such as a PDF or a picture.
func (c *Catcher) judge(response *intercept.Response) {
	address := request.Shown(response.Request.URL)
	switch {
	case response.Failure != "" && response.Failure != "Aborted":
		c.fail(fault.Failed("network_error", "%s did not answer: %s", address, response.Failure).WithHint("check that its server is up"))
	case response.Status >= http.StatusBadRequest:
		c.fail(fault.Failed("http_status", "%s answered with status %d", address, response.Status).WithHint("tabwire snapshot"))
	case response.Status == http.StatusOK && mediaType(response.Header) != "" && !isPage(response.Header) && !isAttachment(response.Header):
		_, name, _ := strings.Cut(response.Header.Get("Content-Disposition"), ";")
		response.ReleaseWith(http.Header{"Content-Disposition": {"attachment;" + name}})
		return
	}
	response.Release()
}
