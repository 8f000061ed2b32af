package download

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/request"
)

// transfer is a download of the tab, and the browser's last word on it.
type transfer struct {
	guid, name, url, frameID string
	asked                    time.Time // when the page asked for it; zero if before the watch
	blob                     *Refetch  // set for a file that never became a download
	failure                  error     // what had gone wrong by the time that it began

	state, path     string
	received, total int64
	updated         time.Time

	judged, caused bool // only for the goroutine that waits
}

func (c *Catcher) observe(event cdp.Event) {
	if event.SessionID != c.session.ID() {
		return
	}
	switch params := event.Params; event.Method {
	case "Target.targetCreated", "Target.targetInfoChanged":
		if shown := cdp.TargetFrom(params.Get("targetInfo")); strings.HasPrefix(shown.URL, "blob:") && c.frames.kind(shown.ID) == popup {
			c.offering.Go(func() { c.offerBlob(shown) })
		}
	case "Browser.downloadWillBegin":
		begun := &transfer{guid: params.Get("guid").Str, name: params.Get("suggestedFilename").Str, url: params.Get("url").Str, frameID: params.Get("frameId").Str}
		if c.frames.kind(begun.frameID) == foreign {
			return
		}
		if request.IsWeb(begun.url) {
			begun.failure = c.tab.Interceptor().Decide(intercept.Request{Method: http.MethodGet, URL: begun.url, Type: "Other"}).Block
		}
		c.update(func() {
			begun.asked, begun.failure = c.askedAt(begun.url), cmp.Or(c.failure, begun.failure)
			c.transfers = append(c.transfers, begun)
		})
	case "Browser.downloadProgress":
		c.update(func() {
			for _, each := range c.transfers {
				if params.Get("guid").Str == each.guid {
					each.state, each.path = params.Get("state").Str, params.Get("filePath").Str
					each.received = max(each.received, params.Get("receivedBytes").Int())
					each.total, each.updated = params.Get("totalBytes").Int(), time.Now()
				}
			}
		})
	}
}

// look returns the click's download as it stands, or else why none will come.
func (c *Catcher) look() (transfer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.chosen != nil {
		return *c.chosen, c.chosen.failure
	}
	return transfer{}, c.failure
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
		if c.failure == nil {
			c.failure = cause
		}
	})
}
