package intercept

import (
	"cmp"

	"tabwire/cdp"
)

// WebSockets are never held for a decision, and Network.setBlockedURLs lets them by. What does stop one, before its
// handshake, is to emulate a network on which its address is offline. A session has room for one emulated network, so
// being offline altogether, or slow, is set here too.

// Throttle slows a network. A zero field sets no limit.
type Throttle struct {
	Latency  float64 // milliseconds
	Down, Up float64 // bytes a second
}

// SetNetwork cuts a session off the network, slows it, or gives it back all that the rules allow.
func (i *Interceptor) SetNetwork(session *cdp.Session, offline bool, throttle Throttle) *cdp.Pending {
	i.mu.Lock()
	i.offline, i.throttle = offline, throttle
	i.mu.Unlock()
	defer i.limitSockets(session)
	return session.Send("Network.emulateNetworkConditions", throttle.conditions(offline))
}

// limitSockets tells a session where its WebSockets may go. A browser that is too old for this refuses the call.
func (i *Interceptor) limitSockets(session *cdp.Session) {
	i.mu.Lock()
	allowed, offline, throttle := i.sockets, i.offline, i.throttle
	i.mu.Unlock()
	if allowed == nil || offline {
		return
	}
	var matched []cdp.Params
	add := func(cutOff bool, patterns ...string) {
		for _, pattern := range patterns {
			entry := throttle.conditions(cutOff)
			entry["urlPattern"] = pattern
			matched = append(matched, entry)
		}
	}
	// The first entry that fits counts.
	add(false, allowed...)
	add(true, "ws://*:*/*", "wss://*:*/*")
	if throttle != (Throttle{}) {
		add(false, "") // every other request
	}
	session.Send("Network.emulateNetworkConditionsByRule", cdp.Params{"matchedNetworkConditions": matched})
}

// AllowSockets keeps new WebSockets to the addresses that fit a URL pattern.
func (i *Interceptor) AllowSockets(patterns []string) {
	i.mu.Lock()
	i.sockets = append([]string{}, patterns...)
	i.mu.Unlock()
	for _, session := range i.covered() {
		i.limitSockets(session)
	}
}

func (t Throttle) conditions(offline bool) cdp.Params {
	const unthrottled = -1
	return cdp.Params{"offline": offline, "latency": t.Latency, "downloadThroughput": cmp.Or(t.Down, unthrottled), "uploadThroughput": cmp.Or(t.Up, unthrottled)}
}
