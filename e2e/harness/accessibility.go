package harness

import (
	"testing"

	"github.com/tidwall/gjson"
)

// AccessibilityNodes returns the nodes of the browser's accessibility tree by an attribute of their elements.
// It leaves out those that the tree ignores.
func (tab Tab) AccessibilityNodes(t *testing.T, attribute string) map[string]gjson.Result {
	t.Helper()
	document, err := Call(tab.Socket, "DOM.getDocument", map[string]any{"depth": -1, "pierce": true})
	if err != nil {
		t.Fatal(err)
	}
	marks := map[int64]string{}
	var collect func(node gjson.Result)
	collect = func(node gjson.Result) {
		attributes := node.Get("attributes").Array()
		for i := 0; i < len(attributes); i += 2 {
			if attributes[i].Str == attribute {
				marks[node.Get("backendNodeId").Int()] = attributes[i+1].Str
			}
		}
		for _, child := range append(node.Get("children").Array(), node.Get("shadowRoots").Array()...) {
			collect(child)
		}
	}
	collect(document.Get("root"))
	tree, err := Call(tab.Socket, "Accessibility.getFullAXTree", nil)
	if err != nil {
		t.Fatal(err)
	}
	nodes := map[string]gjson.Result{}
	for _, node := range tree.Get("nodes").Array() {
		if mark := marks[node.Get("backendDOMNodeId").Int()]; mark != "" && !node.Get("ignored").Bool() {
			nodes[mark] = node
		}
	}
	return nodes
}
