// Package schema describes the playbook format to editors, from the keys that validation uses.
package schema

import (
	"maps"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

type object = map[string]any

const namePattern = `^[^\s{}\[\]]+$`

// Build returns the JSON Schema. It is draft 7, which editors support best.
func Build(catalog playbooks.Catalog) map[string]any {
	actions := playbooks.Actions(catalog)
	definitions := object{
		"placeholder": object{"type": "string", "pattern": `\{[^{}]+\}`},
		"condition":   object{"type": "string"},
	}
	if assert := catalog.Verb("assert"); assert != nil {
		definitions["condition"] = anyOf(object{"type": "string"}, mapping(playbooks.ConditionKeys(assert), nil))
	}
	shared := object{"action": true}
	for _, key := range playbooks.CommonKeys() {
		definitions["key_"+key.Name] = property(key)
		shared[key.Name] = ref("key_" + key.Name)
	}
	var perAction []any
	for _, action := range actions {
		verb := playbooks.Describe(catalog, action)
		keys := mapping(playbooks.StepKeys(verb), shared)
		keys["description"] = verb.Summary
		perAction = append(perAction, object{
			"if":   object{"properties": object{"action": object{"const": action}}, "required": []string{"action"}},
			"then": keys,
		})
	}
	definitions["step"] = object{
		"type": "object", "required": []string{"action"},
		"properties": object{"action": object{"enum": actions}}, "allOf": perAction,
	}
	root := mapping(playbooks.FileKeys(), object{"vars": object{
		"type":                 []string{"object", "null"},
		"additionalProperties": anyOf(mapping(playbooks.VarKeys(), nil), object{"description": "A default value."}),
	}})
	root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", "tabwire playbook"
	root["patternProperties"], root["definitions"] = object{"^x-": true}, definitions
	return root
}

// mapping describes an object with these keys. Properties that are given take the place of those made from keys.
func mapping(keys []playbooks.Key, given object) object {
	properties := object{}
	var required []any
	for _, key := range keys {
		var spellings []any
		for _, name := range append([]string{key.Name}, key.Aliases...) {
			properties[name] = property(key)
			spellings = append(spellings, object{"required": []string{name}})
		}
		if key.Required {
			required = append(required, anyOf(spellings...))
		}
	}
	maps.Copy(properties, given)
	described := object{"type": "object", "properties": properties, "additionalProperties": false}
	if required != nil {
		described["allOf"] = required
	}
	return described
}

func property(key playbooks.Key) object {
	one := value(key)
	choices := []any{one}
	if key.List {
		choices = append(choices, object{"type": "array", "items": one})
	}
	if key.Joiner != "" {
		choices = append(choices, object{"type": "object"})
	}
	described := anyOf(choices...)
	described["description"] = key.Help
	return described
}

func value(key playbooks.Key) object {
	if len(key.Enum) > 0 {
		return anyOf(object{"enum": key.Enum}, ref("placeholder"))
	}
	switch key.Type {
	case playbooks.Bool:
		return anyOf(object{"type": "boolean"}, object{"enum": []string{"yes", "no", "on", "off"}}, ref("placeholder"))
	case playbooks.Int:
		return anyOf(object{"type": "integer"}, ref("placeholder"))
	case playbooks.Number:
		return anyOf(object{"type": "number"}, ref("placeholder"))
	case playbooks.Duration:
		return anyOf(object{"type": "number", "minimum": 0}, object{"type": "string", "pattern": `^([0-9.]+(ms|s|m|h)?)+$`}, ref("placeholder"))
	case playbooks.StepList:
		return object{"type": "array", "minItems": 1, "items": ref("step")}
	case playbooks.Predicate:
		return object{"allOf": []any{ref("condition")}} // Beside $ref, a description would be ignored.
	case playbooks.Name:
		return object{"type": "string", "pattern": namePattern}
	case playbooks.Text:
		if key.Syntax != vars.Body {
			return object{"type": []string{"string", "number", "boolean"}}
		}
	case playbooks.Any, playbooks.Recorded:
	}
	return object{}
}

func anyOf(choices ...any) object {
	if only, ok := choices[0].(object); ok && len(choices) == 1 {
		return only
	}
	return object{"anyOf": choices}
}

func ref(name string) object { return object{"$ref": "#/definitions/" + name} }
