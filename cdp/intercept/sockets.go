package intercept

import (
	"slices"

	"tabwire/cdp"
)

// WebSockets are never held for a decision, and Network.setBlockedURLs lets them by. What does stop one, before its
// handshake, is to emulate a network on which its address is offline. A session has room for one emulated network, so
// being offline altogether is set here too.

// SetOffline cuts a session off the network, or gives it back all that the rules allow.
func (i *Interceptor) SetOffline(session *cdp.Session, offline bool) *cdp.Pending {
	i.mu.Lock()
	i.offline = offline
	i.mu.Unlock()
	defer i.limitSockets(session)
	return session.Send("Network.emulateNetworkConditions", conditions(offline))
}

// limitSockets tells a session where its WebSockets may go. A browser that is too old for this refuses the call.
func (i *Interceptor) limitSockets(session *cdp.Session) {
	i.mu.Lock()
	sockets, offline := i.sockets, i.offline
	i.mu.Unlock()
	if sockets != nil && !offline {
		session.Send("Network.emulateNetworkConditionsByRule", cdp.Params{"matchedNetworkConditions": sockets})
	}
}

// AllowSockets keeps new WebSockets to the addresses that fit a URL pattern.
func (i *Interceptor) AllowSockets(patterns []string) {
	var matched []cdp.Params
	// The first entry that fits counts.
	for n, pattern := range slices.Concat(patterns, []string{"ws://*:*/*", "wss://*:*/*"}) {
		entry := conditions(n >= len(patterns))
		entry["urlPattern"] = pattern
		matched = append(matched, entry)
	}
	i.mu.Lock()
	i.sockets = matched
	i.mu.Unlock()
	for _, session := range i.covered() {
		i.limitSockets(session)
	}
}

func conditions(offline bool) cdp.Params {
	const unthrottled = -1
	return cdp.Params{"offline": offline, "latency": 0, "downloadThroughput": unthrottled, "uploadThroughput": unthrottled}
}
