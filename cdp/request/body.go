package request

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"runtime"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

// Each piece leaves several times its size as garbage. A collector that runs alongside falls tens of megabytes behind
// on a busy machine, so the reader collects for itself after this many bytes.
const collectEvery = 1 << 20

// body reads a response from the script that open.js left in the document.
type body struct {
	ctx         context.Context
	steps       cdp.Object
	url         string
	piece       []byte // kept for the next, to spare the collector
	unread      bytes.Reader
	uncollected int
}

func (b *body) step(name string) (gjson.Result, error) {
	answer, err := b.steps.Call(b.ctx, name)
	switch _, threw := errors.AsType[*cdp.Thrown](err); {
	case fault.Is(err, "no_answer"):
		err = fault.New("timeout", "%s did not finish answering in time", Shown(b.url)).WithHint("allow more time with --timeout")
	case cdp.DocumentGone(err):
		err = fault.New("page_replaced", "the page went elsewhere before %s had answered", Shown(b.url)).
			WithHint("the request may have been sent; repeat it only if that is safe")
	case threw:
		err = fault.New("network_error", "the answer from %s broke off", Shown(b.url)).
			WithHint("check the server and the connection, and try again")
	}
	return answer, err
}

func (b *body) Read(into []byte) (int, error) {
	for b.unread.Len() == 0 {
		next, err := b.step("next")
		if err != nil {
			return 0, err
		}
		if next.Type == gjson.Null {
			return 0, io.EOF
		}
		if b.piece, err = base64.StdEncoding.AppendDecode(b.piece[:0], []byte(next.Str)); err != nil {
			return 0, err
		}
		b.unread.Reset(b.piece)
		if b.uncollected += len(b.piece); b.uncollected >= collectEvery {
			b.uncollected = 0
			runtime.GC()
		}
	}
	return b.unread.Read(into)
}

func (b *body) Close() error {
	b.steps.Tell("abort")
	b.steps.Release()
	return nil
}
