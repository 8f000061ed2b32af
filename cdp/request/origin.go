package request

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/internal/fault"
)

// notSent is the code for a request that a document could not make, so that another may.
const notSent = "not_sent"

//go:embed js/page/open.js
var openScript string

// origin is a document that requests are made from. Script makes the request and reads its body, since only script
// learns whether a body came whole. The interceptor adds and reads the headers that script may not.
type origin struct {
	session     *cdp.Session
	frameID     string
	interceptor *intercept.Interceptor
}

func (o origin) send(ctx context.Context, request Request) (*Response, error) {
	address, _, _ := strings.Cut(request.URL, "#")
	var sent atomic.Bool
	captured := make(chan *intercept.Response, 1)
	// A fragment never leaves the browser, and tells this request from the page's own.
	mark := "#" + rand.Text()
	if IsWeb(address) {
		address += mark
		o.interceptor.Cover(o.session)
		defer o.interceptor.Remove(mark)
		err := o.interceptor.Set(ctx, intercept.Rule{Name: mark, Type: "XHR", Decide: func(held intercept.Request) intercept.Decision {
			if held.Fragment != mark || sent.Swap(true) {
				return intercept.Decision{}
			}
			return intercept.Decision{Header: request.Header, Body: request.Body, Capture: func(response *intercept.Response) {
				captured <- response
				response.Release()
			}}
		}})
		if err != nil {
			return nil, err
		}
	}
	body, err := o.open(ctx, address, request)
	if err != nil {
		return nil, err
	}
	head, err := body.step("head")
	response := &Response{URL: request.URL, Status: http.StatusOK, Header: intercept.HeaderFrom(head), Body: body}
	select {
	case wire := <-captured:
		if response.Status, response.Header = wire.Status, wire.Header; wire.Failure != "" {
			err = fault.New("network_error", "%s did not answer: %s", Shown(request.URL), wire.Failure).
				WithHint("check the URL, that its server is up, and that the browser trusts its certificate")
		}
	default:
		if fault.Is(err, "network_error") && !sent.Load() {
			err = cannotSend(request.URL)
		}
	}
	if err != nil {
		_ = body.Close()
		return nil, err
	}
	return response, nil
}

func (o origin) open(ctx context.Context, address string, request Request) (*body, error) {
	credentials := "include"
	if request.Anonymous {
		credentials = "omit"
	}
	steps, err := o.session.NewObject(ctx, o.frameID, openScript, address, cdp.Params{"method": request.Method, "credentials": credentials})
	if _, threw := errors.AsType[*cdp.Thrown](err); threw || (err == nil && steps.ID == "") {
		err = cannotSend(request.URL)
	}
	return &body{ctx: ctx, steps: steps, url: request.URL}, err
}

func cannotSend(address string) error {
	return fault.New(notSent, "the browser will not ask for %s", Shown(address)).
		WithHint("check the URL; a blob: URL works only in the frame that made it, until the page revokes it")
}
