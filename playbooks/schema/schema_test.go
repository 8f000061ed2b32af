package schema_test

import (
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/schema"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

func TestTheSchemaAgreesWithValidation(t *testing.T) {
	document, _ := vars.Decode([]byte(vars.JSON(schema.Build(playbookstest.Catalog{}))))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("playbook.json", document); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("playbook.json")
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		"vars: {a: 1, b: {secret_ref: 'env://B'}}\nsteps: [{action: click, selector: a, nth: '{a}', timeout: 1.5s}]": true,
		"steps: [{action: fetch, url: /a, headers: {A: b}, expect_status: [200], body: {a: 1}, output: x}]":          true,
		"steps: [{action: repeat, max: 2, until: {selector: a, not: true}, steps: [{action: read, selector: a}]}]":   true,
		"x-a: 1\nsteps: [{action: select, selector: a, values: [1, b], fingerprint: {role: a}, if: x}]":              true,
		"steps: [{action: clik, selector: a}]":                       false,
		"steps: [{action: click}]":                                   false,
		"steps: [{action: click, selector: a, nth: first}]":          false,
		"steps: [{action: click, selector: a, timeout: soon}]":       false,
		"steps: [{action: group, steps: [{action: eval, code: 1}]}]": false,
		"auth: cookie\nsteps: [{action: click, selector: a}]":        false,
	} {
		root, _ := yamldoc.Parse("main.yaml", []byte(text))
		bySchema := compiled.Validate(yamldoc.Value(root))
		_, byLoader := playbookstest.Library(t, "main.yaml", text).Load("main.yaml")
		if (bySchema == nil) != valid || (byLoader == nil) != valid {
			t.Errorf("%s\nschema: %v\nloader: %v", text, bySchema, byLoader)
		}
	}
}
