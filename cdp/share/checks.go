package share

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/quote"
)

// named is the target in a call's parameters, or else its session's.
func (c *call) named() *target {
	if _, given := c.params["targetId"]; given {
		return c.byID[c.text("targetId")]
	}
	return c.from.target
}

// sharedTarget answers for a target that is not shared as the browser does for one that is not there.
func sharedTarget(c *call) error {
	if !c.mayAttach(c.named()) {
		return &cdp.ProtocolError{Message: noSuchTarget + " found"}
	}
	return nil
}

// sharedOrFrontTab lets a command give the person back their tab, after one that it opened took its place.
func sharedOrFrontTab(c *call) error {
	if c.fronts[c.text("targetId")] {
		return nil
	}
	return sharedTarget(c)
}

// flatSession rules out sessions whose messages are wrapped in others, out of the filter's sight.
func flatSession(c *call) error {
	if c.params["flatten"] != true && c.params["autoAttach"] != false {
		return notShared("has only flat sessions")
	}
	return nil
}

func ownSession(c *call) error {
	if named := c.sessions[c.text("sessionId")]; named == nil || named.client != c.from.client {
		return &cdp.ProtocolError{Message: "No session with given id"}
	}
	return nil
}

// webAddress keeps commands from the browser's own pages, which list its tabs, history and passwords.
func webAddress(c *call) error {
	address := strings.ToLower(c.text("url"))
	starts := func(prefix string) bool { return strings.HasPrefix(address, prefix) }
	if !slices.ContainsFunc([]string{"http:", "https:", "file:", "data:", "blob:", "about:blank"}, starts) {
		scheme, _, _ := strings.Cut(address, ":")
		return notShared("opens no %s: address", quote.Line(quote.Clip(scheme, 40)))
	}
	return nil
}

func sharedContext(c *call) error {
	if _, given := c.params["browserContextId"]; given && !c.isSharedContext(c.text("browserContextId")) {
		return &cdp.ProtocolError{Message: "Failed to find browser context"}
	}
	return nil
}

func ownContext(c *call) error {
	if !c.ownContexts[c.text("browserContextId")] {
		return &cdp.ProtocolError{Message: "Failed to find context"}
	}
	return nil
}

func ownWindow(c *call) error {
	if !c.Headless || !c.ownWindows[string(encode(c.params["windowId"]))] {
		return notShared("resizes no window of the person's")
	}
	return nil
}

func permissionOfSharedSite(c *call) error {
	if !c.isSharedSite(c.namedContext(), c.text("origin")) {
		return notShared("sets permissions only for a site that a shared tab has shown")
	}
	return nil
}

func everyTabShared(c *call) error {
	if !c.All {
		return notShared("needs --all for a trace, which has every tab's requests in it")
	}
	return nil
}

// usualDownloadFolder keeps the person's downloads where they always go: the setting is one for a whole context.
// A headless browser may have no such folder.
func usualDownloadFolder(c *call) error {
	if c.text("behavior") != "default" && !c.ownContexts[c.text("browserContextId")] && (!c.All || !c.Headless) {
		return notShared("does not change where the browser saves downloads")
	}
	return nil
}

func sharedDownload(c *call) error {
	if !c.downloads[c.text("guid")] {
		return &cdp.ProtocolError{Message: "No download item found for the given GUID"}
	}
	return nil
}

func announcedRequest(c *call) error {
	if c.from.target == nil && !c.from.paused[c.text("requestId")] {
		return &cdp.ProtocolError{Message: "Invalid InterceptionId."}
	}
	delete(c.from.paused, c.text("requestId"))
	return nil
}

func noteInput(c *call) error {
	if c.lastInput = time.Now(); c.from.target != nil {
		c.from.target.tab.lastInput = c.lastInput
	}
	return nil
}

// forgetAnnounced is for the browser, which tells of every target again when discovery is switched on anew.
func forgetAnnounced(c *call) error {
	if c.params["discover"] != true {
		clear(c.from.announced)
	}
	return nil
}

func noteRaised(c *call, result gjson.Result) string {
	if raised := c.named(); raised != nil {
		raised.order = c.nextOrder()
	}
	return result.Raw
}

func noteWindow(c *call, result gjson.Result) string {
	if named := c.named(); named != nil && named.own {
		c.ownWindows[strings.Clone(result.Get("windowId").Raw)] = true
	}
	return result.Raw
}

func noteFrames(c *call, result gjson.Result) string {
	for _, frame := range cdp.FramesFrom(result) {
		c.noteFrame(frame.Get("id").Str, c.from.target)
	}
	return result.Raw
}
