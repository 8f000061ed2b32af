package refs

import (
	"context"
	"encoding/json"

	"tabwire/cdp"
	"tabwire/refs/script"
)

// background is an op that gives out no refs, and is not waited for. Its bundle must be in the document already.
type background struct {
	request script.Request
	pending *cdp.Pending
}

func (b *background) send(to *Frame) {
	b.pending = to.send(call{Request: b.request}, cdp.Params{"returnByValue": true})
}

// resultOf gives the op's value if that has come, also where the document has since been replaced, and else zero.
func resultOf[Result any](b *background) func() Result {
	return func() (result Result) {
		if b.pending.Answered() {
			answer, _ := b.pending.Wait(context.Background())
			_ = json.Unmarshal([]byte(answer.Get("result.value").Str), &reply{Value: &result}) // A call that failed has no value.
		}
		return result
	}
}

// Start runs an op in the background. The page takes input ahead of a call that is waiting, so another call must have
// been answered before input that the op is to see.
func Start[Args, Result any](on *Element, op script.ElementOp[Args, Result], args Args) (value func() Result) {
	started := &background{request: script.Request{Op: string(op), Args: args, Ref: int(on.Ref)}}
	started.send(on.Frame)
	return resultOf[Result](started)
}

// StartAhead is Start in the top document, ahead of each call that calls makes to the op's bundle. The last one counts.
func StartAhead[Args, Result any](p *Page, op script.Op[Args, Result], args Args, calls func()) (value func() Result) {
	started := &background{request: script.Request{Op: string(op), Args: args}}
	p.ahead = started
	defer func() { p.ahead = nil }()
	calls()
	return resultOf[Result](started)
}
