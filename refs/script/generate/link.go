package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// esbuild starts a module with its imports from chunks, and ends a chunk with its exports, each as "a as b".
var (
	imports = regexp.MustCompile(`(?m)^import (?:\{([^}]*)\} from )?"\./(chunk-\w+)\.js";`)
	exports = regexp.MustCompile(`export \{([^}]*)\};\s*$`)
	binding = regexp.MustCompile(`([\w$]+)(?: as ([\w$]+))?`)
)

// link makes esbuild's modules into plain scripts, one for the core and one for each feature.
func link(modules map[string]string) (scripts map[string]string, err error) {
	scripts = map[string]string{}
	core := ""
	for name, module := range modules {
		if strings.Contains(module, `Symbol.for("tabwire")`) {
			core = name
		}
	}
	for name := range modules {
		var parts []string
		switch {
		case name == core:
			name, parts = "core", []string{installer(name, modules, core)}
		case strings.HasPrefix(name, "chunk-"):
			continue
		case !slices.Contains(importsOf(name, modules), core):
			return nil, fmt.Errorf("the bundle %s is not linked to the core: its index.js must import ../core.js", name)
		default:
			for _, each := range append(importsOf(name, modules), name) {
				if each != core {
					parts = append(parts, installer(each, modules, core))
				}
			}
		}
		short := minify(strings.Join(parts, ";"))
		script, unread := withSingleQuotes(short.Code)
		scripts[name], err = script, errors.Join(err, failure(short.Errors), unread)
	}
	return scripts, err
}

// importsOf lists the chunks that a module needs, each after those that it needs itself.
func importsOf(name string, modules map[string]string) (chunks []string) {
	for _, found := range imports.FindAllStringSubmatch(modules[name], -1) {
		for _, chunk := range append(importsOf(found[2], modules), found[2]) {
			if !slices.Contains(chunks, chunk) {
				chunks = append(chunks, chunk)
			}
		}
	}
	return chunks
}

// installer runs a chunk once, and keeps the list of its exports under a symbol, since an element's id can shadow any plain name on the window.
func installer(name string, modules map[string]string, core string) string {
	home := func(chunk string) string {
		if chunk == core {
			chunk = "core"
		}
		return `globalThis[Symbol.for("tabwire.` + chunk + `")]`
	}
	body := imports.ReplaceAllStringFunc(exports.ReplaceAllString(modules[name], ""), func(statement string) string {
		found := imports.FindStringSubmatch(statement)
		_, offered := bindings(exports.FindString(modules[found[2]]))
		wanted, locals := bindings(found[1])
		var pattern []string
		for i, each := range wanted {
			pattern = append(pattern, fmt.Sprintf("%d: %s", slices.Index(offered, each), locals[i]))
		}
		if pattern == nil {
			return ""
		}
		return "const {" + strings.Join(pattern, ",") + "} = " + home(found[2]) + ";"
	})
	members, _ := bindings(exports.FindString(modules[name]))
	start := `(() => {"use strict";` + withLocalGlobals(body)
	if !strings.HasPrefix(name, "chunk-") {
		return start + "})()"
	}
	return home(name) + " ??= " + start + "return [" + strings.Join(members, ",") + "]})()"
}

// bindings splits a list of imports or exports into the names before "as" and those after it.
func bindings(list string) (before, after []string) {
	for _, found := range binding.FindAllStringSubmatch(strings.TrimPrefix(list, "export"), -1) {
		before, after = append(before, found[1]), append(after, cmp.Or(found[2], found[1]))
	}
	return before, after
}

// withLocalGlobals binds the globals that a module uses often, whose names can then be shortened.
func withLocalGlobals(module string) string {
	uses := map[string]int{}
	for _, found := range regexp.MustCompile(`[^.\w](document|performance|Math|Boolean|Number|Weak(Map|Ref)|Set|Text|Node|ShadowRoot|(HTML\w*|SVG\w*)?Element)\b`).FindAllStringSubmatch(module, -1) {
		uses[found[1]]++
	}
	maps.DeleteFunc(uses, func(_ string, count int) bool { return count < 3 })
	return "const {" + strings.Join(slices.Sorted(maps.Keys(uses)), ",") + "} = globalThis;\n" + module
}

// withSingleQuotes spares the backslash that JSON puts before each double quote.
func withSingleQuotes(script []byte) (string, error) {
	input := parse.NewInputBytes(script)
	tree, err := js.Parse(input, js.Options{})
	if err != nil {
		return "", err
	}
	js.Walk(requoter{}, tree)
	return string(input.Bytes()), nil
}

// requoter edits the source, of which each literal's data is a slice.
type requoter struct{}

func (r requoter) Enter(node js.INode) js.IVisitor {
	if literal, ok := node.(*js.LiteralExpr); ok && literal.TokenType == js.StringToken && !bytes.ContainsRune(literal.Data, '\'') {
		literal.Data[0], literal.Data[len(literal.Data)-1] = '\'', '\''
	}
	return r
}

func (requoter) Exit(js.INode) {}
