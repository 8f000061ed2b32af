package allowlist

import (
	"cmp"
	"context"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

// OldestChromium is the first version that can keep WebSockets to a list.
const OldestChromium = 149

// checkBuild refuses a browser in which the list would have a hole.
func checkBuild(ctx context.Context, open *tab.Tab) error {
	version, err := open.Browser.Version(ctx)
	if err == nil && version.Before(OldestChromium) {
		return version.Lacks("keep WebSockets to the allowed domains, so nothing was done", OldestChromium)
	}
	return err
}

// socketPatterns spells what the lists allow as URL patterns. The browser judges WebSockets by those, and never asks.
func (l Lists) socketPatterns() (patterns []string) {
	if len(l) == 0 {
		return []string{"*://*:*/*"}
	}
	common := l[0]
	for _, list := range l[1:] {
		common = common.intersect(list)
	}
	for _, each := range common {
		hosts := []string{each.host}
		if strings.Contains(each.host, ":") {
			hosts[0] = "[" + strings.ReplaceAll(each.host, ":", `\:`) + "]"
		} else if each.subdomains {
			hosts = append(hosts, "*."+each.host)
		}
		for _, host := range hosts {
			// Only a pattern that names its scheme takes 443 for the default port.
			rest := "://" + host + ":" + cmp.Or(each.port, "*") + "/*"
			patterns = append(patterns, "ws"+rest, "wss"+rest)
		}
	}
	return patterns
}

// intersect returns the list that allows what both do.
func (l List) intersect(other List) (both List) {
	for _, a := range l {
		for _, b := range other {
			port := cmp.Or(a.port, b.port)
			switch {
			case a.host == b.host && b.covers(a.host, port):
				both = append(both, pattern{a.host, port, a.subdomains && b.subdomains})
			case b.covers(a.host, port):
				both = append(both, pattern{a.host, port, a.subdomains})
			case a.covers(b.host, port) && b.covers(b.host, port):
				both = append(both, pattern{b.host, port, b.subdomains})
			}
		}
	}
	return both
}

// onSocketEvent counts a WebSocket outside the lists as stopped once it has failed.
// The caller holds mu.
func (g *Guard) onSocketEvent(event cdp.Event) {
	switch params := event.Params; event.Method {
	case "Network.webSocketCreated":
		if address := params.Get("url").Str; g.lists.Check(address) != nil {
			g.sockets[params.Get("requestId").Str] = address
		}
	case "Network.webSocketFrameError":
		if address := g.sockets[params.Get("requestId").Str]; address != "" && strings.Contains(params.Get("errorMessage").Str, "ERR_INTERNET_DISCONNECTED") {
			g.stopped.addSite(address)
		}
	case "Network.webSocketClosed":
		delete(g.sockets, params.Get("requestId").Str)
	}
}
