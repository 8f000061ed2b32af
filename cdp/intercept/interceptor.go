package intercept

import (
	"context"
	"maps"
	"slices"
	"sync"

	"tabwire/cdp"
)

// Interceptor applies rules to the requests of a session and of those that it is told to cover. It holds nothing
// back while it has no rule, and ends with the connection.
type Interceptor struct {
	root *cdp.Session

	mu       sync.Mutex // guards the fields below
	rules    []Rule
	sessions map[string]*cdp.Session
	captures map[string]func(*Response) // by request id
	sockets  []string                   // the patterns of the addresses that WebSockets may reach; nil for any
	offline  bool
	throttle Throttle
}

// New returns the interceptor for a session.
func New(session *cdp.Session) *Interceptor {
	i := &Interceptor{root: session, sessions: map[string]*cdp.Session{session.ID(): session}, captures: map[string]func(*Response){}}
	session.Listen(i.observe)
	return i
}

// Cover extends the rules to a frame in another process.
func (i *Interceptor) Cover(session *cdp.Session) *cdp.Pending {
	i.mu.Lock()
	i.sessions[session.ID()] = session
	method, params := i.setting()
	i.mu.Unlock()
	i.limitSockets(session)
	return session.Send(method, params)
}

// Set adds a rule, in place of any with its name.
func (i *Interceptor) Set(ctx context.Context, rule Rule) error {
	return cdp.WaitAll(ctx, i.Send(rule))
}

// Send is Set without the wait, for a target that is held at its start and may answer nothing until it is let go.
func (i *Interceptor) Send(rule Rule) *cdp.Pending { return i.change(rule.Name, rule) }

// Remove drops a rule.
func (i *Interceptor) Remove(name string) { i.change(name) }

func (i *Interceptor) change(name string, added ...Rule) *cdp.Pending {
	i.mu.Lock()
	i.rules = append(slices.DeleteFunc(slices.Clone(i.rules), func(each Rule) bool { return each.Name == name }), added...)
	method, params := i.setting()
	i.mu.Unlock()
	for _, session := range i.covered() {
		if session.ID() != i.root.ID() {
			session.Send(method, params)
		}
	}
	return i.root.Send(method, params)
}

func (i *Interceptor) covered() []*cdp.Session {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.Collect(maps.Values(i.sessions))
}

// setting is the call that makes a session hold what the rules ask for. The caller holds mu.
func (i *Interceptor) setting() (method string, params any) {
	if len(i.rules) == 0 {
		return "Fetch.disable", nil
	}
	patterns := make([]cdp.Params, len(i.rules))
	for n, rule := range i.rules {
		if patterns[n] = (cdp.Params{"urlPattern": "*"}); rule.Type != "" {
			patterns[n]["resourceType"] = rule.Type
		}
		if rule.Review != nil {
			patterns[n]["requestStage"] = "Response"
		}
	}
	return "Fetch.enable", cdp.Params{"patterns": patterns, "handleAuthRequests": true}
}

// Decide returns what the rules together say of a request.
func (i *Interceptor) Decide(request Request) (decision Decision) {
	i.mu.Lock()
	rules := i.rules
	i.mu.Unlock()
	for _, rule := range rules {
		if rule.Decide != nil && rule.covers(request) {
			decision.merge(rule.Decide(request))
		}
	}
	return decision
}

// reviewer returns what is to get a request's response, if anything.
func (i *Interceptor) reviewer(request Request) func(*Response) {
	i.mu.Lock()
	rules := i.rules
	i.mu.Unlock()
	for _, rule := range rules {
		if rule.Review != nil && rule.covers(request) {
			return rule.Review(request)
		}
	}
	return nil
}
