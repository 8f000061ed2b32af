package intercept

import (
	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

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
	if answered && capture == nil {
		capture = i.reviewer(requestFrom(params))
	}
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
	switch decision := i.Decide(request); {
	case decision.Block != nil:
		// An aborted navigation leaves the tab on its page; any other failure replaces that with an error page.
		if params["errorReason"] = "BlockedByClient"; request.Type == Document {
			params["errorReason"] = "Aborted"
		}
		session.Send("Fetch.failRequest", params)
	case decision.After != nil:
		go func() {
			<-decision.After
			i.dispatch(session, id, request)
		}()
	case decision.Mock != nil:
		params["responseCode"], params["responseHeaders"] = decision.Mock.Status, entries(decision.Mock.Header)
		params["responsePhrase"], params["body"] = "Mocked", append([]byte{}, decision.Mock.Body...)
		session.Send("Fetch.fulfillRequest", params)
	default:
		if decision.Header != nil {
			params["headers"] = entries(Overlay(request.Header, decision.Header))
		}
		if decision.Body != nil {
			params["postData"] = decision.Body
		}
		if decision.Capture != nil {
			params["interceptResponse"] = true
			i.mu.Lock()
			i.captures[id] = decision.Capture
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
		ID: paused.Get("requestId").Str, RedirectedFrom: paused.Get("redirectedRequestId").Str,
	}
}
