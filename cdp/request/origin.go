package request

import (
	"bytes"
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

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
		err := o.interceptor.Set(ctx, intercept.Rule{Name: mark, Type: "XHR", Decide: func(held intercept.Request) intercept.Verdict {
			if held.Fragment != mark || sent.Swap(true) {
				return intercept.Verdict{}
			}
			return intercept.Verdict{Header: request.Header, Body: request.Body, Capture: func(response *intercept.Response) {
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
			err = fault.Failed("network_error", "%s did not answer: %s", shown(request.URL), wire.Failure).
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
	return fault.Failed(notSent, "the browser will not ask for %s", shown(address)).
		WithHint("check the URL; a blob: URL works only in the frame that made it, until the page revokes it")
}

// body reads a response from the script that open.js left in the document.
type body struct {
	ctx   context.Context
	steps cdp.Object
	url   string
	chunk bytes.Reader
}

func (b *body) step(name string) (gjson.Result, error) {
	answer, err := b.steps.Call(b.ctx, name)
	switch _, threw := errors.AsType[*cdp.Thrown](err); {
	case fault.Is(err, "no_answer"):
		err = fault.Failed("timeout", "%s did not finish answering in time", shown(b.url)).WithHint("allow more time with --timeout")
	case cdp.DocumentGone(err):
		err = fault.Failed("page_replaced", "the page went elsewhere before %s had answered", shown(b.url)).
			WithHint("the request may have been sent; repeat it only if that is safe")
	case threw:
		err = fault.Failed("network_error", "the answer from %s broke off", shown(b.url)).
			WithHint("check the server and the connection, and try again")
	}
	return answer, err
}

func (b *body) Read(into []byte) (int, error) {
	for b.chunk.Len() == 0 {
		next, err := b.step("next")
		if err != nil {
			return 0, err
		}
		if next.Type == gjson.Null {
			return 0, io.EOF
		}
		data, err := base64.StdEncoding.DecodeString(next.Str)
		if err != nil {
			return 0, err
		}
		b.chunk.Reset(data)
	}
	return b.chunk.Read(into)
}

func (b *body) Close() error {
	b.steps.Tell("abort")
	b.steps.Release()
	return nil
}
