package intercept

import (
	"context"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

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
	return session.Send(method, params)
}

// Set adds a rule, in place of any with its name.
func (i *Interceptor) Set(ctx context.Context, rule Rule) error {
	return cdp.WaitAll(ctx, i.change(rule.Name, rule))
}

// Remove drops a rule.
func (i *Interceptor) Remove(name string) { i.change(name) }

func (i *Interceptor) change(name string, added ...Rule) *cdp.Pending {
	i.mu.Lock()
	i.rules = append(slices.DeleteFunc(slices.Clone(i.rules), func(each Rule) bool { return each.Name == name }), added...)
	method, params := i.setting()
	var frames []*cdp.Session
	for _, session := range i.sessions {
		if session != i.root {
			frames = append(frames, session)
		}
	}
	i.mu.Unlock()
	for _, frame := range frames {
		frame.Send(method, params)
	}
	return i.root.Send(method, params)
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
	}
	return "Fetch.enable", cdp.Params{"patterns": patterns, "handleAuthRequests": true}
}

// Decide returns what the rules together say of a request.
func (i *Interceptor) Decide(request Request) (verdict Verdict) {
	i.mu.Lock()
	rules := i.rules
	i.mu.Unlock()
	for _, rule := range rules {
		if rule.Type == "" || rule.Type == request.Type {
			verdict.merge(rule.Decide(request))
		}
	}
	return verdict
}

func (i *Interceptor) observe(event cdp.Event) {
	if event.Method != "Fetch.requestPaused" && event.Method != "Fetch.authRequired" {
		return
	}
	params := event.Params
	id := params.Get("requestId").Str
	answered := params.Get("responseStatusCode").Exists() || params.Get("responseErrorReason").Exists()
	i.mu.Lock()
	session, capture := i.sessions[event.SessionID], i.captures[id]
	if answered {
		delete(i.captures, id)
	}
	i.mu.Unlock()
	switch {
	case session == nil:
	case event.Method == "Fetch.authRequired":
		// A request of tabwire's own must not put a password prompt on the person's screen.
		answer := "Default"
		if capture != nil && params.Get("resourceType").Str != Document {
			answer = "CancelAuth"
		}
		session.Send("Fetch.continueWithAuth", cdp.Params{"requestId": id, "authChallengeResponse": i.credentials(params.Get("authChallenge"), answer)})
	case !answered:
		i.dispatch(session, id, requestFrom(params))
	case capture != nil:
		go capture(responseFrom(session, params))
	default:
		session.Send("Fetch.continueRequest", cdp.Params{"requestId": id})
	}
}

// credentials answers a server's challenge from a rule that can, and else as told.
func (i *Interceptor) credentials(challenge gjson.Result, otherwise string) cdp.Params {
	i.mu.Lock()
	rules := i.rules
	i.mu.Unlock()
	for _, rule := range rules {
		if rule.Credentials == nil || challenge.Get("source").Str == "Proxy" {
			continue
		}
		if given := rule.Credentials(challenge.Get("origin").Str); given != nil {
			return cdp.Params{"response": "ProvideCredentials", "username": given.User, "password": given.Password}
		}
		otherwise = "CancelAuth"
	}
	return cdp.Params{"response": otherwise}
}

func (i *Interceptor) dispatch(session *cdp.Session, id string, request Request) {
	params := cdp.Params{"requestId": id}
	switch verdict := i.Decide(request); {
	case verdict.Block != nil:
		// An aborted navigation leaves the tab on its page; any other failure replaces that with an error page.
		if params["errorReason"] = "BlockedByClient"; request.Type == Document {
			params["errorReason"] = "Aborted"
		}
		session.Send("Fetch.failRequest", params)
	case verdict.Mock != nil:
		params["responseCode"], params["responseHeaders"] = verdict.Mock.Status, entries(verdict.Mock.Header)
		params["responsePhrase"], params["body"] = "Mocked", append([]byte{}, verdict.Mock.Body...)
		session.Send("Fetch.fulfillRequest", params)
	default:
		if verdict.Header != nil {
			params["headers"] = entries(Overlay(request.Header, verdict.Header))
		}
		if verdict.Body != nil {
			params["postData"] = verdict.Body
		}
		if verdict.Capture != nil {
			params["interceptResponse"] = true
			i.mu.Lock()
			i.captures[id] = verdict.Capture
			i.mu.Unlock()
		}
		session.Send("Fetch.continueRequest", params)
	}
}

func requestFrom(paused gjson.Result) Request {
	request := paused.Get("request")
	return Request{
		Method: request.Get("method").Str, URL: request.Get("url").Str, Fragment: request.Get("urlFragment").Str,
		Type: paused.Get("resourceType").Str, FrameID: paused.Get("frameId").Str, Header: HeaderFrom(request.Get("headers")),
	}
}
