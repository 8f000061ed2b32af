package request

import (
	"bytes"
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/base64"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

// notSent is the code for a request that a document could not make, so that another may.
const notSent = "not_sent"

var (
	//go:embed js/page/open.js
	openScript string
	//go:embed js/page/step.js
	stepScript string
)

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
	// A world with a policy of its own is free of the page's. A browser too old for that leaves it to a helper.
	world, err := o.session.Call(ctx, "Page.createIsolatedWorld", cdp.Params{
		"frameId": o.frameID, "worldName": "tabwire-request", "contentSecurityPolicy": "",
	})
	if err != nil {
		return nil, err
	}
	credentials := "include"
	if request.Anonymous {
		credentials = "omit"
	}
	opened, err := o.session.Call(ctx, "Runtime.callFunctionOn", cdp.Params{
		"functionDeclaration": openScript, "executionContextId": world.Get("executionContextId").Int(),
		"arguments": []cdp.Params{{"value": address}, {"value": cdp.Params{"method": request.Method, "credentials": credentials}}},
	})
	steps := opened.Get("result.objectId").Str
	if err == nil && (steps == "" || opened.Get("exceptionDetails").Exists()) {
		err = cannotSend(request.URL)
	}
	return &body{ctx: ctx, session: o.session, steps: steps, url: request.URL}, err
}

func cannotSend(address string) error {
	return fault.Failed(notSent, "the browser will not ask for %s", shown(address)).
		WithHint("check the URL; a blob: URL works only in the frame that made it, until the page revokes it")
}

// body reads a response from the script that open.js left in the document.
type body struct {
	ctx     context.Context
	session *cdp.Session
	steps   string
	url     string
	chunk   bytes.Reader
}

func (b *body) start(step string) *cdp.Pending {
	return b.session.Send("Runtime.callFunctionOn", cdp.Params{
		"functionDeclaration": stepScript, "objectId": b.steps, "awaitPromise": true, "returnByValue": true,
		"arguments": []cdp.Params{{"objectId": b.steps}, {"value": step}},
	})
}

func (b *body) step(name string) (gjson.Result, error) {
	answer, err := b.start(name).Wait(b.ctx)
	switch thrown := answer.Get("exceptionDetails"); {
	case fault.Is(err, "no_answer"):
		err = fault.Failed("timeout", "%s did not finish answering in time", shown(b.url)).WithHint("allow more time with --timeout")
	case cdp.DocumentGone(err):
		err = fault.Failed("page_replaced", "the page went elsewhere before %s had answered", shown(b.url)).
			WithHint("the request may have been sent; repeat it only if that is safe")
	case thrown.Exists():
		err = fault.Failed("network_error", "the answer from %s broke off: %s", shown(b.url), tab.ExceptionText(thrown)).
			WithHint("check the server and the connection, and try again")
	}
	return answer.Get("result.value"), err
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
		_, encoded, _ := strings.Cut(next.Str, ",")
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			return 0, err
		}
		b.chunk.Reset(data)
	}
	return b.chunk.Read(into)
}

func (b *body) Close() error {
	b.start("abort")
	b.session.Send("Runtime.releaseObject", cdp.Params{"objectId": b.steps})
	return nil
}
