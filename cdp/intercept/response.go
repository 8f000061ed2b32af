package intercept

import (
	"net/http"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

// Response is a response that was captured after its headers.
type Response struct {
	Request Request
	Status  int
	Header  http.Header
	// Failure is the browser's word for why no response came.
	Failure string

	session *cdp.Session
	id      string
}

func responseFrom(session *cdp.Session, paused gjson.Result) *Response {
	return &Response{
		Request: requestFrom(paused), Status: int(paused.Get("responseStatusCode").Int()),
		Header: HeaderFrom(paused.Get("responseHeaders")), Failure: paused.Get("responseErrorReason").Str,
		session: session, id: paused.Get("requestId").Str,
	}
}

// Release lets the response go on to the page, untouched.
func (r *Response) Release() { r.session.Send("Fetch.continueRequest", cdp.Params{"requestId": r.id}) }

// Abort drops the response. After a navigation's, the tab stays on its page.
func (r *Response) Abort() {
	r.session.Send("Fetch.failRequest", cdp.Params{"requestId": r.id, "errorReason": "Aborted"})
}

// ReleaseWith lets the response go on with these headers in place of those with their names.
func (r *Response) ReleaseWith(header http.Header) {
	r.session.Send("Fetch.continueResponse", cdp.Params{
		"requestId": r.id, "responseCode": r.Status, "responseHeaders": entries(Overlay(r.Header, header)),
	})
}
