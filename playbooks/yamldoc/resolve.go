package yamldoc

import (
	"gopkg.in/yaml.v3"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
)

// size is what a node amounts to with its aliases written out.
type size struct{ nodes, bytes, depth int }

// resolver replaces aliases with the nodes that they name. It visits each node once, however often it is named.
type resolver struct {
	file  string
	sizes map[*yaml.Node]size // of anchored nodes
}

func (r *resolver) resolve(node *yaml.Node, level int) (size, error) {
	total, known := r.sizes[node]
	if level+total.depth > maxDepth {
		return size{}, tooDeep(At(r.file, node))
	}
	if known {
		return total, nil
	}
	total = size{nodes: 1, bytes: len(node.Value)}
	for i, child := range node.Content {
		if child.Kind == yaml.AliasNode {
			node.Content[i] = child.Alias
		}
		inner, err := r.resolve(node.Content[i], level+1)
		if err != nil {
			return size{}, err
		}
		total = size{total.nodes + inner.nodes, total.bytes + inner.bytes, max(total.depth, inner.depth+1)}
		if total.nodes > maxNodes || total.bytes > MaxBytes {
			return size{}, fault.New("over_limit", "%s: with its aliases written out, the file passes the limit of %d values or %d MB",
				At(r.file, child), maxNodes, MaxBytes/textfile.Megabyte).WithHint("use fewer aliases, or split it into smaller files")
		}
	}
	if node.Anchor != "" {
		r.sizes[node] = total
	}
	if node.Kind == yaml.MappingNode {
		return total, r.merge(node)
	}
	return total, nil
}

// merge refuses repeated keys, and replaces each << with the entries that the mapping does not have itself.
func (r *resolver) merge(mapping *yaml.Node) error {
	var own, sources []*yaml.Node
	lines := make(map[string]int, len(mapping.Content)/2)
	for key, value := range Entries(mapping) {
		switch first, repeated := lines[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			return invalid(At(r.file, key), "a key must be plain text").WithHint("put quotes around a value that starts with {")
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			sources = append(sources, value.Content...)
		case key.Tag == "!!merge":
			sources = append(sources, value)
		case repeated:
			return invalid(At(r.file, key), "the key %q is already on line %d", key.Value, first).
				WithHint("remove one of them, or put a - before a new step")
		default:
			lines[key.Value] = key.Line
			own = append(own, key, value)
		}
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			return invalid(At(r.file, source), "<< merges only mappings").WithHint("name the anchor of a mapping")
		}
		for key, value := range Entries(source) {
			if _, present := lines[key.Value]; !present {
				lines[key.Value] = key.Line
				own = append(own, key, value)
			}
		}
	}
	mapping.Content = own
	return nil
}
