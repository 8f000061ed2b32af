package refs

import (
	"context"
	"encoding/json"

	"tabwire/cdp"
	"tabwire/refs/script"
)

// Start runs an op that gives out no refs, and does not wait for it. The function gives its value if that has come,
// also where the document has since been replaced. The op's bundle must be in the document already.
func Start[Args, Result any](on *Element, op script.ElementOp[Args, Result], args Args) func() (Result, bool) {
	pending := on.Frame.send(call{Request: script.Request{Op: string(op), Args: args, Ref: int(on.Ref)}}, cdp.Params{"returnByValue": true})
	return func() (result Result, answered bool) {
		select {
		case <-pending.Done():
			answer, err := pending.Wait(context.Background())
			answered = err == nil && json.Unmarshal([]byte(answer.Get("result.value").Str), &reply{Value: &result}) == nil
			return result, answered
		default:
			return result, false
		}
	}
}
