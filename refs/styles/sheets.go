package styles

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/stack"
	"tabwire/refs"
)

// sheets are a session's style sheets, and say where a declaration was written.
type sheets struct {
	session *cdp.Session
	mapper  *stack.Mapper
	headers map[string]gjson.Result // by id
}

// matchedStyles has the browser list the rules of an element and its ancestors.
func matchedStyles(ctx context.Context, element *refs.Element) (matched gjson.Result, headers map[string]gjson.Result, err error) {
	object, err := element.Object(ctx)
	if err != nil {
		return matched, nil, err
	}
	defer object.Release()
	session := object.Session
	var mu sync.Mutex
	added := map[string]gjson.Result{}
	defer session.Listen(func(event cdp.Event) {
		if header := event.Params.Get("header"); event.Method == "CSS.styleSheetAdded" && event.SessionID == session.ID() {
			mu.Lock()
			defer mu.Unlock()
			added[header.Get("styleSheetId").Str] = header
		}
	})()
	// Switched off again, the domain lists the sheets anew for a batch's next step.
	defer session.Send("DOM.disable", nil)
	defer session.Send("CSS.disable", nil)
	session.Send("DOM.enable", nil)
	session.Send("DOM.getDocument", cdp.Params{"depth": 0})
	enabling := session.Send("CSS.enable", nil)
	node, err := session.Call(ctx, "DOM.requestNode", cdp.Params{"objectId": object.ID})
	if err == nil {
		err = cdp.WaitAll(ctx, enabling)
	}
	if err == nil {
		matched, err = session.Call(ctx, "CSS.getMatchedStylesForNode", cdp.Params{"nodeId": node.Get("nodeId").Int()})
	}
	mu.Lock()
	defer mu.Unlock()
	return matched, maps.Clone(added), err
}

// locate fills in the file and line of a rule.
func (s sheets) locate(ctx context.Context, d *declaration, rule *Rule) {
	header, known := s.headers[d.sheetID]
	if d.browsers {
		rule.Note = "the browser's default"
	}
	if !known {
		return
	}
	file := stack.File{
		Session: s.session, FrameID: header.Get("frameId").Str, URL: header.Get("sourceURL").Str, MapURL: header.Get("sourceMapURL").Str,
	}
	if !header.Get("hasSourceURL").Bool() {
		file.Line, file.Column = int(header.Get("startLine").Int()), int(header.Get("startColumn").Int())
	}
	line, column := int(d.start.Get("startLine").Int()), int(d.start.Get("startColumn").Int())
	if line == 0 {
		column += file.Column
	}
	place := stack.At(file.URL, file.Line+line+1, column+1)
	switch {
	case header.Get("isMutable").Bool() || header.Get("isConstructed").Bool() || !d.start.Exists():
		rule.File, rule.Note = place.URL, "in a sheet that a script has written or changed"
		return
	case file.URL == "":
		place, rule.Note = stack.At(s.servedFile(ctx, header), place.Line, place.Column), "as served in a <style>"
	}
	mapped := s.mapper.Locate(ctx, file, place)
	if rule.File, rule.Line = mapped.URL, mapped.Line; mapped.Unmapped {
		rule.Note = "source map not read"
	} else if mapped != place {
		rule.Note = ""
	}
}

// servedFile is the file that Vite's dev server has put into a style element, if it has.
func (s sheets) servedFile(ctx context.Context, header gjson.Result) string {
	owner, _ := s.session.Call(ctx, "DOM.describeNode", cdp.Params{"backendNodeId": header.Get("ownerNode").Int()})
	attributes := owner.Get("node.attributes").Array()
	for pair := range slices.Chunk(attributes, 2) {
		if pair[0].Str == "data-vite-dev-id" {
			return pair[1].Str
		}
	}
	return ""
}
