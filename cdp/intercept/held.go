package intercept

import "tabwire/cdp"

// Held returns the interceptor for a target that waits at its start, with its rule on the way. Such a target may
// answer nothing until it is let go, so this does not wait.
func Held(session *cdp.Session, rule Rule) *Interceptor {
	interceptor := New(session)
	interceptor.change(rule.Name, rule)
	return interceptor
}
