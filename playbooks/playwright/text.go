package playwright

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tabwire/playbooks/vars"
)

// literal writes text as a JavaScript string. All of a playbook's text reaches the code through here.
func literal(text string) string { return vars.JSON(text) }

// comment writes text as one line that cannot end early.
func comment(text string) string { return "// " + strings.Join(strings.Fields(text), " ") }

func isIdentifier(name string) bool {
	return name != "" && !strings.ContainsAny(name[:1], "0123456789") && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

func member(object, name string) string {
	if isIdentifier(name) {
		return object + "." + name
	}
	return object + "[" + literal(name) + "]"
}

func property(name, value string) string {
	if !isIdentifier(name) {
		name = literal(name)
	}
	return name + ": " + value
}

// object leaves out the properties that are "", and is itself "" without any.
func object(properties ...string) string {
	if properties = withoutEmpty(properties); len(properties) == 0 {
		return ""
	}
	return "{ " + strings.Join(properties, ", ") + " }"
}

// option is a property, or "" if it has no value.
func option(name, value string) string {
	if value == "" {
		return ""
	}
	return property(name, value)
}

func array(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func method(receiver, name string, args ...string) string {
	return receiver + "." + name + "(" + strings.Join(withoutEmpty(args), ", ") + ")"
}

func withoutEmpty(texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}

func reference(ref vars.Ref) string {
	code := member("vars", ref.Name)
	for _, key := range ref.Keys {
		code = member(code, key)
	}
	return code
}

// value writes a tree of a playbook's values. A lone placeholder keeps its variable's type.
func (x *exporter) value(tree any) string {
	switch tree := tree.(type) {
	case vars.Template:
		if ref, whole := tree.Whole(); whole {
			return reference(ref)
		}
		return x.text(tree, vars.Plain)
	case []any:
		items := make([]string, len(tree))
		for i, item := range tree {
			items[i] = x.value(item)
		}
		return array(items)
	case map[string]any:
		var properties []string
		for _, name := range slices.Sorted(maps.Keys(tree)) {
			properties = append(properties, property(name, x.value(tree[name])))
		}
		return "{ " + strings.Join(properties, ", ") + " }"
	case string:
		return literal(tree)
	}
	return vars.JSON(tree)
}

// text writes a value that may have placeholders as a string, escaping each variable for the syntax around it.
func (x *exporter) text(value any, syntax vars.Syntax) string {
	template, has := value.(vars.Template)
	if !has {
		return literal(vars.Text(value))
	}
	var parts []string
	for i, before := range template.Literals {
		if before != "" {
			parts = append(parts, literal(before))
		}
		if i == len(template.Refs) {
			break
		}
		part := x.call("asText", reference(template.Refs[i]))
		escape := map[vars.Syntax]string{vars.URL: "inURL", vars.Selector: "inCSS", vars.Path: "inPath"}[syntax]
		// A value that begins a URL or a path is one.
		if escape != "" && (len(parts) > 0 || syntax == vars.Selector) {
			part = x.call(escape, part)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " + ")
}

// holes stand for a template's placeholders while its text is parsed as something else.
type holes []vars.Ref

const holeMark = "tabwirehole"

func (h *holes) punch(value any) string {
	template, has := value.(vars.Template)
	if !has {
		return vars.Text(value)
	}
	var text strings.Builder
	for i, ref := range template.Refs {
		fmt.Fprintf(&text, "%s%s%dx", template.Literals[i], holeMark, len(*h))
		*h = append(*h, ref)
	}
	return text.String() + template.Literals[len(template.Refs)]
}

// refill returns a part of such a text, as a template again.
func (h *holes) refill(text string) any {
	if len(*h) == 0 || !strings.Contains(text, holeMark) {
		return text
	}
	pattern := regexp.MustCompile(holeMark + `(\d+)x`)
	template := vars.Template{Literals: pattern.Split(text, -1)}
	for _, found := range pattern.FindAllStringSubmatch(text, -1) {
		at, _ := strconv.Atoi(found[1])
		template.Refs = append(template.Refs, (*h)[min(at, len(*h)-1)])
	}
	return template
}
