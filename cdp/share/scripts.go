package share

import (
	"encoding/json"
	"strings"

	"tabwire/cdp"
)

// Scripts are those of tabwire's own that only read, by their source. The protocol cannot tell what a script does, so a
// read-only share runs no other. Each has a test of its arguments, or nil if none can make it change anything.
type Scripts map[string]func(args []any) bool

// Object stands for an argument that is an object in the page.
type Object struct{}

func (s Scripts) allow(source string, args []any) bool {
	test, known := s[strings.TrimRight(source, "; \r\n")]
	return known && (test == nil || test(args))
}

// allowExpression takes a source by itself, or called with JSON: (source)(arguments).
func (s Scripts) allowExpression(expression string) bool {
	if expression == "0" || expression == "document" || s.allow(expression, nil) {
		return true
	}
	for source := range s {
		list, starts := strings.CutPrefix(expression, "("+source+")(")
		list, ends := strings.CutSuffix(list, ")")
		var args []any
		if starts && ends && json.Unmarshal([]byte("["+list+"]"), &args) == nil {
			return s.allow(source, args)
		}
	}
	return false
}

// Add counts a source as one that only reads.
func (s Scripts) Add(source string, test func(args []any) bool) {
	s[strings.TrimRight(source, "; \r\n")] = test
}

func ownReadingScript(c *call) error {
	var allowed bool
	switch c.method {
	case "Runtime.evaluate":
		allowed = c.Reading.allowExpression(c.text("expression"))
	case "Page.addScriptToEvaluateOnNewDocument":
		allowed = c.Reading.allowExpression(c.text("source"))
	default:
		args, plain := arguments(c.params["arguments"])
		allowed = plain && c.Reading.allow(c.text("functionDeclaration"), args)
	}
	if !allowed || c.params["userGesture"] == true {
		return readOnly("every script but those with which this version of tabwire reads")
	}
	return nil
}

// arguments takes only values and objects. The browser runs an "unserializableValue" as a script.
func arguments(given any) (args []any, plain bool) {
	list, _ := given.([]any)
	for _, each := range list {
		argument, _ := each.(cdp.Params)
		value, isValue := argument["value"]
		switch {
		case len(argument) != 1:
			return nil, false
		case isValue:
			args = append(args, value)
		case argument["objectId"] != nil:
			args = append(args, Object{})
		default:
			return nil, false
		}
	}
	return args, true
}
