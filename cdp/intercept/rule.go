// Package intercept holds requests back so that rules can block, answer or amend them. A session has room for one
// Fetch.enable only, so everything that intercepts on it shares one Interceptor.
package intercept

import (
	"net/http"
)

// Document is the Type of a navigation's request.
const Document = "Document"

// Request is a request that is about to be sent. Each redirect is a new one.
type Request struct {
	Method, URL string
	Fragment    string // with its #
	Type        string // Document, XHR, Script, Image and so on
	FrameID     string
	Header      http.Header
	// RedirectedFrom is the ID of the request that led to this one, if any.
	ID, RedirectedFrom string
}

// Rule has a say on requests.
type Rule struct {
	// Name is what replaces or removes the rule.
	Name string
	// Type, if set, spares all other types of request from being held.
	Type string
	// Decide runs on the connection's reader, and must never wait.
	Decide func(Request) Decision
	// Review is for a rule without Decide, whose requests are held only once they are answered. It returns what a
	// Decision's Capture would be.
	Review func(Request) func(*Response)
	// Credentials, if set, answers a server's HTTP challenge in the person's place, or declines it with nil.
	Credentials func(origin string) *Credentials
}

func (r Rule) covers(request Request) bool { return r.Type == "" || r.Type == request.Type }

// Credentials are the answer to an HTTP challenge.
type Credentials struct{ User, Password string }

// Decision is a rule's say. The zero value lets a request pass. Among rules, any Block wins, then the latest Mock.
type Decision struct {
	// Block is why the request must not be sent.
	Block error
	// After, if set, keeps the request held until it is closed. The rules are then asked again.
	After <-chan struct{}
	// Mock answers in the server's place.
	Mock *Mock
	// Header replaces the headers of these names, for this request and not for its redirects.
	Header http.Header
	// Body, if set, replaces the request's.
	Body []byte
	// Capture gets the response before the page does, on a goroutine of its own. It must Release it.
	Capture func(*Response)
}

// Mock is a made-up response.
type Mock struct {
	Status int
	Header http.Header
	Body   []byte
}

func (d *Decision) merge(later Decision) {
	if d.Block == nil {
		d.Block = later.Block
	}
	if later.After != nil {
		d.After = later.After
	}
	if later.Mock != nil {
		d.Mock = later.Mock
	}
	if later.Body != nil {
		d.Body = later.Body
	}
	if later.Capture != nil {
		d.Capture = later.Capture
	}
	if len(later.Header) > 0 {
		d.Header = Overlay(d.Header, later.Header)
	}
}
