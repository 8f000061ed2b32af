package refs

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/refs/script"
)

// uninspectedOp returns nodes, and so is sent raw.
const uninspectedOp script.Op[uninspectedArgs, any] = "core.uninspected"

type uninspectedArgs struct {
	Afresh    bool `json:"afresh"`
	HostsOnly bool `json:"hostsOnly"`
}

// inspection is what the protocol can see of a document and the script cannot.
type inspection struct {
	FrameIDs    []string      `json:"frameIds"` // for each element under inspection, its frame's id or ""
	ClosedRoots []int64       `json:"closedRoots"`
	Listeners   map[int64]int `json:"listeners,omitzero"` // what each node listens for, as bits; nil if that was not asked

	worldID string // of the document that it describes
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

// pendingInspection is one that lacks only the listeners.
type pendingInspection struct {
	inspection
	listings []*cdp.Pending
	// earlier are the listeners of the last inspection, whose nodes the script has.
	earlier map[int64]int
	// unchanged says that the document has no shadow root, and has gained no element since then.
	unchanged bool
}

// inspect finds what the script lacks, for the next call to bring it.
func (f *Frame) inspect(ctx context.Context) error { return f.inspectAll(ctx, false) }

func (f *Frame) inspectHosts(ctx context.Context) error {
	asked, err := f.startInspection(ctx, uninspectedArgs{HostsOnly: true})
	if err != nil {
		return err
	}
	return f.handOver(ctx, asked)
}

func (f *Frame) inspectAll(ctx context.Context, afresh bool) error {
	asked, err := f.startInspection(ctx, uninspectedArgs{Afresh: afresh})
	if err == nil {
		err = f.awaitListeners(ctx, asked)
	}
	if err != nil {
		return err
	}
	return f.handOver(ctx, asked)
}

// inspectAlongside inspects afresh for a call that can be repeated. Where the listeners are likely to be as before, the
// call does not wait for them, and is made again if they were not.
func (f *Frame) inspectAlongside(ctx context.Context, call func() error) error {
	asked, err := f.startInspection(ctx, uninspectedArgs{Afresh: true})
	if err != nil {
		return err
	}
	if asked.unchanged {
		f.inspected = new(asked.inspection)
		f.inspected.Listeners = asked.earlier
		if err := call(); err != nil {
			return err
		}
	}
	if err := f.awaitListeners(ctx, asked); err != nil || (asked.unchanged && maps.Equal(asked.Listeners, asked.earlier)) {
		return err
	}
	if asked.unchanged {
		for id := range asked.earlier {
			asked.Listeners[id] |= 0 // Makes the script forget one that has gone.
		}
	}
	if err := f.handOver(ctx, asked); err != nil {
		return err
	}
	return call()
}

func (f *Frame) startInspection(ctx context.Context, args uninspectedArgs) (*pendingInspection, error) {
	asked := &pendingInspection{inspection: inspection{FrameIDs: []string{}, ClosedRoots: []int64{}}}
	var early *cdp.Pending
	document := f.world.document
	if document.Answered() && !args.HostsOnly {
		early, _ = f.listenersOfDocument(ctx) // It is asked again below.
	}
	defer f.Session.Send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": nodeGroup})
	request := call{Request: script.Request{Op: string(uninspectedOp), Args: args}, Raw: true, wantsDocument: !args.HostsOnly}
	answer, err := f.invoke(ctx, request, cdp.Params{
		"objectGroup": nodeGroup,
		"serializationOptions": cdp.Params{
			"serialization": "deep", "maxDepth": 2,
			"additionalParameters": cdp.Params{"includeShadowTree": "all", "maxNodeDepth": 0},
		},
	})
	if err != nil {
		return nil, err
	}
	f.uninspected, asked.worldID = f.uninspected && args.HostsOnly, f.world.UniqueID
	values := answer.Get("deepSerializedValue.value.#.value").Array()
	const documentNode, elementNode = 9, 1
	var roots []int64
	for _, node := range values[2:] {
		switch kind := node.Get("nodeType").Int(); {
		case kind == documentNode && f.world.document != nil:
			if f.world.document != document || early == nil {
				if early, err = f.listenersOfDocument(ctx); err != nil {
					return nil, err
				}
			}
			asked.listings = append(asked.listings, early)
		case kind != elementNode:
			roots = append(roots, node.Get("backendNodeId").Int())
		default:
			asked.FrameIDs = append(asked.FrameIDs, node.Get("frameId").Str)
			if root := node.Get("shadowRoot.value"); root.Get("mode").Str == "closed" {
				asked.ClosedRoots = append(asked.ClosedRoots, root.Get("backendNodeId").Int())
			}
		}
	}
	if err := json.Unmarshal([]byte(values[0].Str), &asked.earlier); err != nil {
		return nil, err
	}
	maps.DeleteFunc(asked.earlier, func(_ int64, bits int) bool { return bits == 0 })
	asked.ClosedRoots = f.pagesOwn(ctx, asked.ClosedRoots)
	asked.unchanged = values[1].Bool() && len(asked.ClosedRoots) == 0
	others, err := f.listenersOf(ctx, roots)
	asked.listings = append(asked.listings, others...)
	return asked, err
}

// awaitListeners completes an inspection.
func (f *Frame) awaitListeners(ctx context.Context, asked *pendingInspection) error {
	asked.Listeners = map[int64]int{}
	for _, pending := range asked.listings {
		answer, err := f.await(ctx, pending)
		if err != nil {
			return err
		}
		answer.Get("listeners").ForEach(func(_, listener gjson.Result) bool {
			if bit := listenerBit(listener.Get("type").Str); bit != 0 {
				asked.Listeners[listener.Get("backendNodeId").Int()] |= bit
			}
			return true
		})
	}
	return nil
}

// handOver gives the script the nodes that are new to it, and leaves the rest for the next call.
func (f *Frame) handOver(ctx context.Context, asked *pendingInspection) error {
	unknown := slices.Clone(asked.ClosedRoots)
	for id := range asked.Listeners {
		if asked.earlier[id] == 0 {
			unknown = append(unknown, id)
		}
	}
	// Should this fail, the script asks for them.
	_, err := f.startAdopting(ctx, unknown)
	if err == nil {
		f.inspected = &asked.inspection
	}
	return err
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

// askForDocument saves an inspection the round trip in which it would look the top document up.
func (f *Frame) askForDocument() {
	if f.Parent == nil && f.world.document == nil {
		f.world.document = f.Session.Send("Runtime.evaluate", cdp.Params{"expression": "document"})
	}
}

func (f *Frame) listenersOfDocument(ctx context.Context) (*cdp.Pending, error) {
	document, err := f.await(ctx, f.world.document)
	if err != nil {
		return nil, err
	}
	return f.listListeners(document.Get("result.objectId").Str), nil
}

func (f *Frame) listenersOf(ctx context.Context, roots []int64) (listings []*cdp.Pending, err error) {
	objects, err := f.resolve(ctx, roots, cdp.Params{})
	for _, object := range objects {
		if object != "" {
			listings = append(listings, f.listListeners(object))
			f.Release(object)
		}
	}
	return listings, err
}

// listListeners takes one root, as an object of the page's own world. Asking for all worlds at once, with pierce, mixes
// up the worlds' objects in Chromium 156 and soon crashes the tab. An object in a group would have every handler wrapped.
func (f *Frame) listListeners(object string) *cdp.Pending {
	return f.Session.Send("DOMDebugger.getEventListeners", cdp.Params{"objectId": object, "depth": -1})
}
