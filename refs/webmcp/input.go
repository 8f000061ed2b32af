package webmcp

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Parameter is one of the properties of a tool's input.
type Parameter struct {
	Name     string
	Required bool
	schema   gjson.Result
}

// Kind words what it takes: its choices, or else its type.
func (p Parameter) Kind() string {
	var kinds []string
	for _, choice := range p.schema.Get("enum").Array() {
		kinds = append(kinds, choice.String())
	}
	if kinds == nil {
		kinds = p.types()
	}
	return cmp.Or(strings.Join(kinds, "|"), "any")
}

func (p Parameter) types() (names []string) {
	for _, name := range p.schema.Get("type").Array() {
		names = append(names, name.Str)
	}
	return names
}

// takes checks a value's type and choice, which the browser does not. The rest of the schema is left to the page.
func (p Parameter) takes(value gjson.Result) bool {
	kind := map[gjson.Type]string{gjson.String: "string", gjson.Number: "number", gjson.True: "boolean", gjson.False: "boolean", gjson.Null: "null", gjson.JSON: "object"}[value.Type]
	if value.IsArray() {
		kind = "array"
	}
	types, choices := p.types(), p.schema.Get("enum").Array()
	isWhole := kind == "number" && value.Num == float64(value.Int())
	return (types == nil || slices.Contains(types, kind) || (isWhole && slices.Contains(types, "integer"))) &&
		(len(choices) == 0 || value.Type == gjson.JSON || slices.ContainsFunc(choices, func(choice gjson.Result) bool { return choice.Value() == value.Value() }))
}

// Parameters are in the page's order.
func (t Tool) Parameters() (all []Parameter) {
	required := gjson.Get(t.Schema, "required").Array()
	for name, schema := range gjson.Get(t.Schema, "properties").ForEach {
		all = append(all, Parameter{name.Str, slices.ContainsFunc(required, func(each gjson.Result) bool { return each.Str == name.Str }), schema})
	}
	return all
}

// Complete adds texts to an input, each as the type that its parameter has, and refuses an input that the tool does not take.
func (t Tool) Complete(input map[string]json.RawMessage, texts map[string]string) error {
	parameters := t.Parameters()
	refuse := func(format string, args ...any) error {
		return fault.New("bad_value", "%s was not called: "+format, append([]any{quote.Text(t.Name)}, args...)...).
			WithHint("tabwire tools list %s    # shows what it takes", quote.Shell(t.Name))
	}
	for name, text := range texts {
		input[name] = gjson.AppendJSONString(nil, text)
		at := slices.IndexFunc(parameters, func(each Parameter) bool { return each.Name == name })
		if at < 0 && len(parameters) > 0 {
			return refuse("it has no parameter %s", quote.Text(name))
		}
		if at >= 0 && !parameters[at].takes(gjson.ParseBytes(input[name])) && json.Valid([]byte(text)) {
			input[name] = json.RawMessage(text)
		}
	}
	for _, parameter := range parameters {
		switch value, given := input[parameter.Name]; {
		case !given && parameter.Required:
			return refuse("it needs %s", quote.Text(parameter.Name))
		case given && !parameter.takes(gjson.ParseBytes(value)):
			return refuse("%s takes %s", quote.Text(parameter.Name), quote.Text(quote.Clip(parameter.Kind(), 200)))
		}
	}
	return nil
}
