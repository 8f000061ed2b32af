// Package playbookstest gives tests a small catalog of verbs, and playbooks loaded from text.
package playbookstest

import (
	"os"
	"path/filepath"
	"testing"

	"tabwire/internal/home"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// Catalog has a verb for each kind of key.
type Catalog struct{}

// Actions lists the verbs.
func (Catalog) Actions() []string {
	return []string{"navigate", "click", "fill", "select", "read", "eval", "fetch", "assert"}
}

// Verb describes a verb.
func (Catalog) Verb(action string) *playbooks.Verb {
	text := func(name string, syntax vars.Syntax) playbooks.Key {
		return playbooks.Key{Name: name, Type: playbooks.Text, Syntax: syntax}
	}
	selector := playbooks.Key{Name: "selector", Type: playbooks.Text, Syntax: vars.Selector, Required: true}
	keys, known := map[string][]playbooks.Key{
		"navigate": {text("url", vars.URL)},
		"click":    {selector, {Name: "nth", Type: playbooks.Int}},
		"fill":     {selector, text("value", vars.Plain), text("secret", vars.SecretRef), {Name: "submit", Type: playbooks.Bool}},
		"select":   {selector, {Name: "value", Aliases: []string{"values"}, Type: playbooks.Text, List: true}},
		"read":     {selector},
		"eval":     {text("js", vars.Script)},
		"fetch": {
			text("url", vars.URL), text("body", vars.Body), text("auth", vars.Plain),
			{Name: "headers", Type: playbooks.Text, List: true, Joiner: ": "},
			{Name: "expect_status", Type: playbooks.Int, List: true},
		},
		"assert": {selector, {Name: "state", Type: playbooks.Text, Enum: []string{"visible", "hidden"}}},
	}[action]
	if !known {
		return nil
	}
	return &playbooks.Verb{Name: action, Keys: keys}
}

// Library moves the test to a new folder, and writes files there, given as a path followed by its content.
func Library(t testing.TB, pathsAndContents ...string) playbooks.Library {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(pathsAndContents); i += 2 {
		Write(t, pathsAndContents[i], pathsAndContents[i+1])
	}
	return playbooks.Library{Catalog: Catalog{}, Project: playbooks.ProjectFolder, User: "user"}
}

// Write writes a file and its folders.
func Write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), home.FolderMode); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), home.FileMode); err != nil {
		t.Fatal(err)
	}
}

// Load loads text as main.yaml, beside the other files.
func Load(t testing.TB, text string, others ...string) *playbooks.Playbook {
	t.Helper()
	book, err := Library(t, append(others, "main.yaml", text)...).Load("main.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return book
}
