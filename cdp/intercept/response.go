package intercept

import (
	"context"
	"io"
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

// Close keeps the response from the page for good.
func (r *Response) Close() {
	r.session.Send("Fetch.failRequest", cdp.Params{"requestId": r.id, "errorReason": "Aborted"})
}

// Take returns the body as it arrives. The server is held back while nobody reads, so it is never all in memory.
func (r *Response) Take(ctx context.Context) (io.ReadCloser, error) {
	taken, err := r.session.Call(ctx, "Fetch.takeResponseBodyAsStream", cdp.Params{"requestId": r.id})
	if err != nil {
		return nil, err
	}
	return r.session.Stream(ctx, taken.Get("stream").Str), nil
}
