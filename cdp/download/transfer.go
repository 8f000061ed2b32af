package download

import (
	"net/http"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/request"
)

// transfer is the browser's last word on a download.
type transfer struct {
	guid, name, url, state, path string
	received, total              int64
	updated                      time.Time
}

func (c *Catcher) observe(event cdp.Event) {
	if event.SessionID != c.session.ID() {
		return
	}
	switch params := event.Params; event.Method {
	case "Browser.downloadWillBegin":
		begun := transfer{guid: params.Get("guid").Str, name: params.Get("suggestedFilename").Str, url: params.Get("url").Str}
		if c.frames.kind(params.Get("frameId").Str) == foreign {
			return
		}
		if request.IsWeb(begun.url) {
			c.fail(c.tab.Interceptor().Decide(intercept.Request{Method: http.MethodGet, URL: begun.url, Type: "Other"}).Block)
		}
		c.update(func() {
			if c.caught.guid == "" {
				c.caught = begun
			} else {
				c.others = append(c.others, begun.name)
			}
		})
	case "Browser.downloadProgress":
		c.update(func() {
			if params.Get("guid").Str == c.caught.guid {
				c.caught.state, c.caught.path = params.Get("state").Str, params.Get("filePath").Str
				c.caught.received = max(c.caught.received, params.Get("receivedBytes").Int())
				c.caught.total, c.caught.updated = params.Get("totalBytes").Int(), time.Now()
			}
		})
	}
}

func (c *Catcher) look() (transfer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.caught, c.failure
}

func (c *Catcher) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// fail ends the wait, unless the download has begun.
func (c *Catcher) fail(cause error) {
	c.update(func() {
		if c.caught.guid == "" && c.failure == nil {
			c.failure = cause
		}
	})
}
