package refs

import (
	"context"
	"slices"

	"tabwire/cdp"
	"tabwire/refs/script"
)

// These two pass nodes, and so go through invoke.
const (
	uninspectedOp script.Op[uninspectedArgs, any]   = "core.uninspected"
	adoptOp       script.Op[adoptArgs, script.None] = "core.adopt"
)

type uninspectedArgs struct {
	Afresh bool `json:"afresh"`
}

type adoptArgs struct {
	IDs  []int64 `json:"ids"`
	Lost []int64 `json:"lost"`
}

// inspection is what the protocol can see of a document and the script cannot.
type inspection struct {
	FrameIDs    []string      `json:"frameIds"`
	ClosedRoots []int64       `json:"closedRoots"`
	Listeners   map[int64]int `json:"listeners"`
}

// listenerBit sorts the events that make an element operable, as the script's LISTENS_FOR constants do.
func listenerBit(eventType string) int {
	switch eventType {
	case "click":
		return 1 | 8
	case "mousedown", "mouseup", "pointerdown", "pointerup", "contextmenu":
		return 1
	case "dblclick":
		return 2
	case "dragstart":
		return 4
	}
	return 0
}

const nodeGroup = "tabwire-nodes"

func (f *Frame) inspect(ctx context.Context, afresh bool) (*inspection, error) {
	defer f.Session.Send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": nodeGroup})
	nodes, err := f.invoke(ctx, call{Request: script.Request{Op: string(uninspectedOp), Args: uninspectedArgs{afresh}}, Raw: true}, cdp.Params{
		"objectGroup": nodeGroup,
		"serializationOptions": cdp.Params{
			"serialization": "deep", "maxDepth": 2,
			"additionalParameters": cdp.Params{"includeShadowTree": "all", "maxNodeDepth": 0},
		},
	})
	if err != nil {
		return nil, err
	}
	found := &inspection{FrameIDs: []string{}, ClosedRoots: []int64{}}
	var roots []int64
	for _, node := range nodes.Get("deepSerializedValue.value.#.value").Array() {
		const elementNode = 1
		if node.Get("nodeType").Int() != elementNode {
			roots = append(roots, node.Get("backendNodeId").Int())
			continue
		}
		found.FrameIDs = append(found.FrameIDs, node.Get("frameId").Str)
		if root := node.Get("shadowRoot.value"); root.Get("mode").Str == "closed" {
			found.ClosedRoots = append(found.ClosedRoots, root.Get("backendNodeId").Int())
		}
	}
	found.ClosedRoots = f.pagesOwn(ctx, found.ClosedRoots)
	found.Listeners, err = f.listeners(ctx, roots)
	return found, err
}

// pagesOwn leaves out the browser's own shadow roots, such as its JSON viewer's. They pass for closed ones, and a
// script that looks into one crashes the tab.
func (f *Frame) pagesOwn(ctx context.Context, roots []int64) []int64 {
	described := map[int64]*cdp.Pending{}
	for _, root := range roots {
		described[root] = f.Session.Send("DOM.describeNode", cdp.Params{"backendNodeId": root, "depth": 0})
	}
	return slices.DeleteFunc(roots, func(root int64) bool {
		answer, _ := f.await(ctx, described[root])
		return answer.Get("node.shadowRootType").Str != "closed"
	})
}

// listeners asks from the page's own world, one root at a time. Asking for all worlds at once, with pierce, mixes
// up the worlds' objects in Chromium 156 and soon crashes the tab.
func (f *Frame) listeners(ctx context.Context, roots []int64) (map[int64]int, error) {
	objects, err := f.resolve(ctx, roots, cdp.Params{})
	var asked []*cdp.Pending
	for _, object := range objects {
		if object != "" {
			asked = append(asked, f.Session.Send("DOMDebugger.getEventListeners", cdp.Params{"objectId": object, "depth": -1}))
			// An object in a group would have every handler wrapped for us, so these are in none.
			f.Release(object)
		}
	}
	bits := map[int64]int{}
	for _, pending := range asked {
		answer, err := f.await(ctx, pending)
		if err != nil {
			return nil, err
		}
		for _, listener := range answer.Get("listeners").Array() {
			if bit := listenerBit(listener.Get("type").Str); bit != 0 {
				bits[listener.Get("backendNodeId").Int()] |= bit
			}
		}
	}
	return bits, err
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
	defer f.Session.Send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": nodeGroup})
	const perCall = 2000 // well under the engine's limit on arguments
	for batch := range slices.Chunk(ids, perCall) {
		objects, err := f.resolve(ctx, batch, cdp.Params{"executionContextId": f.world.ID, "objectGroup": nodeGroup})
		if err != nil {
			return err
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
		if _, err := f.invoke(ctx, call{Request: script.Request{Op: string(adoptOp), Args: adoptArgs{found, lost}}, Raw: true}, nil, nodes...); err != nil {
			return err
		}
	}
	return nil
}
