package refs

import (
	"context"

	"tabwire/cdp"
)

// inspection is what the protocol can see of a document and the script cannot. It is the script's Inspection.
type inspection struct {
	FrameIDs    []string      `json:"frameIds"`
	ClosedRoots []int64       `json:"closedRoots"`
	Listeners   map[int64]int `json:"listeners"`
}

// listenerBit sorts the events that make an element operable, as the script's LISTENS_FOR constants do.
func listenerBit(eventType string) int {
	switch eventType {
	case "click", "mousedown", "mouseup", "pointerdown", "pointerup", "contextmenu":
		return 1
	case "dblclick":
		return 2
	case "dragstart":
		return 4
	}
	return 0
}

func (f *Frame) inspect(ctx context.Context, afresh bool) (*inspection, error) {
	document, err := f.Object(ctx, "document", nil)
	if err != nil {
		return nil, err
	}
	defer f.Release(document)
	// Only with pierce are the listeners of other worlds reported.
	listening := f.Session.Send("DOMDebugger.getEventListeners", cdp.Params{"objectId": document, "depth": -1, "pierce": true})
	elements, err := f.invoke(ctx, call{Op: "uninspected", Args: Args{"afresh": afresh}, Raw: true}, cdp.Params{
		"serializationOptions": cdp.Params{
			"serialization": "deep", "maxDepth": 2,
			"additionalParameters": cdp.Params{"includeShadowTree": "all", "maxNodeDepth": 0},
		},
	})
	if err != nil {
		return nil, err
	}
	f.Release(elements.Get("objectId").Str)
	found := &inspection{FrameIDs: []string{}, ClosedRoots: []int64{}, Listeners: map[int64]int{}}
	for _, element := range elements.Get("deepSerializedValue.value").Array() {
		found.FrameIDs = append(found.FrameIDs, element.Get("value.frameId").Str)
		if root := element.Get("value.shadowRoot.value"); root.Get("mode").Str == "closed" {
			found.ClosedRoots = append(found.ClosedRoots, root.Get("backendNodeId").Int())
		}
	}
	listeners, err := f.await(ctx, listening)
	for _, listener := range listeners.Get("listeners").Array() {
		if bit := listenerBit(listener.Get("type").Str); bit != 0 {
			found.Listeners[listener.Get("backendNodeId").Int()] |= bit
		}
	}
	return found, err
}

// adopt hands the script the nodes behind ids.
func (f *Frame) adopt(ctx context.Context, ids []int64) error {
	const group = "tabwire-nodes"
	defer f.Session.Send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": group})
	const perCall = 2000 // well under the engine's limit on arguments
	for len(ids) > 0 {
		batch := ids[:min(perCall, len(ids))]
		ids = ids[len(batch):]
		resolving := make([]*cdp.Pending, len(batch))
		for i, id := range batch {
			resolving[i] = f.Session.Send("DOM.resolveNode", cdp.Params{"backendNodeId": id, "executionContextId": f.worldID, "objectGroup": group})
		}
		var nodes []string
		found, lost := []int64{}, []int64{}
		for i, pending := range resolving {
			node, err := pending.Wait(ctx)
			if err != nil && !cdp.Refused(err) {
				return err
			}
			if objectID := node.Get("object.objectId").Str; objectID != "" {
				nodes, found = append(nodes, objectID), append(found, batch[i])
			} else {
				lost = append(lost, batch[i])
			}
		}
		if _, err := f.invoke(ctx, call{Op: "adopt", Args: Args{"ids": found, "lost": lost}, Raw: true}, nil, nodes...); err != nil {
			return err
		}
	}
	return nil
}
