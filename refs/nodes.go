package refs

import (
	"cmp"
	"context"
	"slices"

	"tabwire/cdp"
	"tabwire/refs/script"
)

const nodeGroup = "tabwire-nodes"

// adoptOp takes nodes, and so is sent raw.
const adoptOp script.Op[adoptArgs, script.None] = "core.adopt"

type adoptArgs struct {
	IDs  []int64 `json:"ids"`
	Lost []int64 `json:"lost"`
}

// resolve returns an object id for each node id, or "" for a node that is gone.
func (f *Frame) resolve(ctx context.Context, ids []int64, params cdp.Params) ([]string, error) {
	resolving := make([]*cdp.Pending, len(ids))
	for i, id := range ids {
		params["backendNodeId"] = id
		resolving[i] = f.Session.Send("DOM.resolveNode", params)
	}
	objects := make([]string, len(ids))
	for i, pending := range resolving {
		node, err := f.await(ctx, pending)
		if err != nil && !cdp.Refused(err) {
			return nil, err
		}
		objects[i] = node.Get("object.objectId").Str
	}
	return objects, nil
}

// adopt hands the script the nodes behind ids.
func (f *Frame) adopt(ctx context.Context, ids []int64) error {
	calls, err := f.startAdopting(ctx, ids)
	for _, pending := range calls {
		answer, failure := f.await(ctx, pending)
		_, failure = scriptResult(string(adoptOp), answer, failure)
		err = cmp.Or(err, failure)
	}
	return err
}

func (f *Frame) startAdopting(ctx context.Context, ids []int64) (calls []*cdp.Pending, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	defer f.Session.Send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": nodeGroup})
	const perCall = 2000 // well under the engine's limit on arguments
	for batch := range slices.Chunk(ids, perCall) {
		objects, err := f.resolve(ctx, batch, cdp.Params{"executionContextId": f.world.ID, "objectGroup": nodeGroup})
		if err != nil {
			return nil, err
		}
		var nodes []string
		found, lost := []int64{}, []int64{}
		for i, object := range objects {
			if object == "" {
				lost = append(lost, batch[i])
			} else {
				nodes, found = append(nodes, object), append(found, batch[i])
			}
		}
		calls = append(calls, f.send(call{Request: script.Request{Op: string(adoptOp), Args: adoptArgs{found, lost}}, Raw: true}, nil, nodes...))
	}
	return calls, nil
}
