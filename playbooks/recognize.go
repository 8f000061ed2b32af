package playbooks

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"tabwire/playbooks/yamldoc"
)

// LooksLikePlaybook tells a playbook, valid or not, from the data and settings that may lie beside it. In doubt it is
// one, so that a broken test is reported and not passed over.
func (s Source) LooksLikePlaybook() bool {
	isJSON := strings.EqualFold(filepath.Ext(s.Path), ".json")
	text, err := s.read()
	if err != nil {
		return !isJSON
	}
	root, err := yamldoc.Parse(s.Path, text)
	if err != nil {
		return bytes.Contains(text, []byte("steps")) || bytes.Contains(text, []byte("action"))
	}
	if isJSON {
		return yamldoc.Get(root, "steps") != nil && yamldoc.Get(root, "title") == nil // With a title it is a DevTools recording.
	}
	return yamldoc.Get(root, "steps") != nil || listsSteps(root) || slices.ContainsFunc(root.Content, listsSteps)
}

func listsSteps(node *yaml.Node) bool {
	return node.Kind == yaml.SequenceNode && len(node.Content) > 0 && yamldoc.Get(node.Content[0], "action") != nil
}
