package heal

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

// A selector, fingerprint or outline is far shorter than this.
const longestValue = 16 << 10

type edit struct {
	end  int
	text string
}

// plan returns the edits by where they start, and the data that the file should hold after them.
func plan(text []byte, root *yaml.Node, repairs []repair) (map[int]edit, any, error) {
	edits, intended := map[int]edit{}, spellings(root)
	for _, fix := range repairs {
		node, data := find(root, intended, fix.step.Number)
		for key, document := range fix.documents() {
			old := yamldoc.Get(node, key)
			if old == nil || document == nil {
				continue
			}
			replacement, err := yamldoc.Inline(document)
			if err != nil {
				return nil, nil, err
			}
			spelt, err := spell(replacement, old, node.Style == yaml.FlowStyle)
			if err != nil {
				return nil, nil, err
			}
			start := offset(text, old)
			edits[start] = edit{end: end(text, start, old), text: spelt}
			data[key] = spellings(replacement)
		}
	}
	return edits, intended, nil
}

func (r repair) documents() map[string]json.RawMessage {
	documents := map[string]json.RawMessage{"fingerprint": r.Fingerprint, "outline": r.Outline}
	if r.Selector != "" {
		documents["selector"] = json.RawMessage(vars.JSON(vars.Escape(r.Selector)))
	}
	return documents
}

// find returns a step's node, and the same step in the file's data.
func find(node *yaml.Node, data any, number string) (*yaml.Node, map[string]any) {
	step, _ := data.(map[string]any)
	key := "steps"
	for part := range strings.SplitSeq(number, ".") {
		place, err := strconv.Atoi(part)
		if err != nil {
			key = part // finally
			continue
		}
		steps, _ := step[key].([]any)
		node, key = yamldoc.Get(node, key).Content[place-1], "steps"
		step, _ = steps[place-1].(map[string]any)
	}
	return node, step
}

// spell writes a value on one line, quoted as its surroundings need.
func spell(value, old *yaml.Node, inFlow bool) (string, error) {
	if value.Kind == yaml.ScalarNode && value.Style == 0 {
		value.Style = old.Style & (yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle)
	}
	holder, before, after := &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}, "- ", "\n"
	if inFlow {
		holder.Style, before, after = yaml.FlowStyle, "[", "]\n"
	}
	out, err := yaml.Marshal(holder)
	spelt := strings.TrimSuffix(strings.TrimPrefix(string(out), before), after)
	if old.Kind == yaml.SequenceNode && old.Style == 0 {
		spelt = "  " + spelt // A block list may start in its key's column, where no other value may.
	}
	return spelt, err
}

func offset(text []byte, node *yaml.Node) int {
	rest := text
	for range node.Line - 1 {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	for range node.Column - 1 {
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	return len(text) - len(rest)
}

// end finds where a value stops, which the parser does not tell: it is the shortest text that reads as the same value.
func end(text []byte, start int, node *yaml.Node) int {
	indent, want := strings.Repeat(" ", node.Column-1), asTyped(node)
	for at := start + 1; at < min(len(text), start+longestValue); at++ {
		if strings.IndexByte(" \t\r\n,]}", text[at]) < 0 {
			continue
		}
		candidate, err := yamldoc.Parse("", []byte(indent+string(text[start:at])))
		if err == nil && reflect.DeepEqual(asTyped(candidate), want) {
			return at
		}
	}
	return len(text)
}

// spellings is a node's data without its quoting.
func spellings(node *yaml.Node) any {
	return yamldoc.Convert(node, func(scalar *yaml.Node) any { return scalar.Value })
}

func asTyped(node *yaml.Node) any {
	return yamldoc.Convert(node, func(scalar *yaml.Node) any { return [2]any{scalar.Style, strings.TrimRight(scalar.Value, "\n")} })
}

func splice(text []byte, edits map[int]edit) (out []byte) {
	done := 0
	for _, start := range slices.Sorted(maps.Keys(edits)) {
		if start >= done {
			out = append(append(out, text[done:start]...), edits[start].text...)
			done = edits[start].end
		}
	}
	return append(out, text[done:]...)
}
