package download

import (
	"net/http"
	"strings"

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
