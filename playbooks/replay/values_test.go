package replay_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/vars"
)

func TestStepsGetTypedValues(t *testing.T) {
	run := play(t, playbooks.Given{"n": "2", "item": "--submit {n} env://X"}, `
base_url: https://shop.test
auth: none
vars: {zip: 007, price: 1.10, sizes: [S, M]}
steps:
  - {action: click, selector: a, nth: "{n}", timeout: 1500}
  - {action: fill, selector: a, value: "{zip} {price} {item}", submit: yes}
  - {action: fill, selector: a, value: 1.10}
  - {action: select, selector: a, values: "{sizes}"}
  - {action: fetch, url: "/o?q={item}", headers: {X-Zip: "{zip}"}, expect_status: 200, body: {n: 1.10, sizes: "{sizes}"}}
  - {action: eval, js: "({zip}) => vars.zip"}`)
	for i, want := range []string{
		`{"nth":2,"selector":"a"}`,
		`{"selector":"a","submit":true,"value":"007 1.10 --submit {n} env://X"}`,
		`{"selector":"a","value":"1.10"}`,
		`{"selector":"a","value":["S","M"]}`,
		`{"auth":"none","body":"{\"n\":1.10,\"sizes\":[\"S\",\"M\"]}","expect_status":["200"],"headers":["X-Zip: 007"],` +
			`"url":"https://shop.test/o?q=--submit%20%7Bn%7D%20env%3A%2F%2FX"}`,
		`{"js":"({zip}) => vars.zip"}`,
	} {
		expectJSON(t, run.calls[i].Values, want)
	}
	if run.calls[0].Timeout != 1500*time.Millisecond || run.calls[5].ScriptVars["zip"] != "007" || len(run.resolved) > 0 {
		t.Errorf("got %+v", run)
	}
}

func TestOutputs(t *testing.T) {
	run := play(t, nil, `
steps:
  - {action: read, selector: '{"orders": [{"id": "a"}, {"id": "b"}]}', output: found}
  - action: for_each
    var: order
    items: "{found[orders]}"
    session: second
    output: all
    steps: [{action: read, selector: "{order[id]}", output: id}]
  - {action: set, vars: {last: "{id}!"}}
  - {action: invoke, playbook: child.yaml, vars: {name: "{last}"}, output: child}`,
		"child.yaml", "steps: [{action: read, selector: '{name}', output: id}]")
	expectJSON(t, run.report.Outputs, `{"all":[{"id":"a"},{"id":"b"}],"child":{"id":"b!"},"found":{"orders":[{"id":"a"},{"id":"b"}]},"id":"b"}`)
	if run.calls[1].Session != "second" || run.calls[3].Session != "" {
		t.Errorf("got %+v", run.calls)
	}
}

func TestAFingerprintGoesOnlyWithALiteralSelector(t *testing.T) {
	run := play(t, playbooks.Given{"x": "a"}, `
steps:
  - {action: click, selector: a, fingerprint: {name: "{x}", nth: 2}}
  - {action: click, selector: "text={x}", fingerprint: {name: b}}`)
	if string(run.calls[0].Fingerprint) != `{"name":"{x}","nth":2}` || run.calls[1].Fingerprint != nil {
		t.Errorf("got %+v", run.calls)
	}
}

func TestSecretsAreTrackedAndMasked(t *testing.T) {
	run := play(t, nil, `
base_url: https://Shop.test:443/app
origins: [sso.test]
vars: {password: {secret_ref: "env://P"}, user: ann}
steps:
  - {action: navigate, url: "http://literal.test/{user}"}
  - {action: navigate, url: "http://{user}.test/"}
  - {action: set, vars: {copy: "x{password}", plain: "{user}"}}
  - {action: fill, selector: "{plain}", value: "{copy}"}
  - {action: eval, js: vars.user}
  - {action: eval, js: vars.password}
  - {action: ask, prompt: Code, secret: true, output: code}
  - {action: read, selector: "{password}", output: echo}
  - {action: invoke, playbook: child.yaml, vars: {word: "{code}"}}`,
		"child.yaml", "origins: ['https://child.test']\nsteps: [{action: fill, selector: missing, secret: '{word}'}]")
	var secrets [][]string
	for _, call := range run.calls {
		secrets = append(secrets, call.Secrets)
	}
	expectJSON(t, secrets, `[null,null,["value"],null,["js"],["selector"],["secret"]]`)
	expectJSON(t, run.calls[2].Origins, `["http://literal.test","https://shop.test","https://sso.test"]`)
	expectJSON(t, run.calls[6].Origins, `["http://literal.test","https://child.test","https://shop.test","https://sso.test"]`)
	if _, given := run.calls[3].ScriptVars["password"]; given || run.calls[6].Values["secret"] != playbooks.Secret("typed-answer") {
		t.Errorf("got %+v", run.calls)
	}
	shown := vars.JSON([]any{run.results, run.report.Outputs, run.err.Error()})
	if strings.Contains(shown, "hunter2") || strings.Contains(shown, "typed-answer") || len(run.resolved) != 1 {
		t.Errorf("resolved %v, and showed %s", run.resolved, shown)
	}
}

func TestPlanFillsInOnlyWhatIsKnown(t *testing.T) {
	book := playbookstest.Load(t, `
base_url: https://shop.test
vars: {item: a b, password: {secret: true}}
steps:
  - {action: fill, selector: a, value: "{password}"}
  - {action: fetch, url: "/?q={item}", output: item}
  - {action: navigate, url: "/{item[id]}"}`)
	var values []string
	for _, step := range replay.Plan(book, playbooks.Given{"password": "hunter2"}) {
		for _, key := range step.Keys {
			values = append(values, key.Value)
		}
	}
	expectJSON(t, values, `["a","***","https://shop.test/?q=a%20b","item","/{item[id]}"]`)
}

func TestAVariableThatIsUsedAsASecretIsOne(t *testing.T) {
	book := playbookstest.Load(t, `
vars: {pin: marker-1}
steps:
  - {action: fill, selector: a, value: "{pin} {word}"}
  - {action: fill, selector: a, secret: "{pin}"}
  - {action: invoke, playbook: child.yaml, vars: {password: "{word}"}}`,
		"child.yaml", "vars: {password: {secret: true}}\nsteps: [{action: click, selector: a}]")
	if shown := vars.JSON(replay.Plan(book, playbooks.Given{"word": "marker-2"})); strings.Contains(shown, "marker") {
		t.Errorf("showed %s", shown)
	}
}

func TestASecretStaysOneThroughOutputs(t *testing.T) {
	run := play(t, nil, `
steps:
  - {action: invoke, playbook: child.yaml, output: child}
  - {action: fill, selector: a, value: "{child[token]}"}`,
		"child.yaml", "vars: {token: {secret: true, required: false}}\nsteps: [{action: read, selector: abcdef, output: token}]")
	expectJSON(t, run.calls[1].Secrets, `["value"]`)
}

func TestValuesThatGrowAreRefused(t *testing.T) {
	looped := func(steps string) string { return "{action: repeat, max: 5000, steps: [" + steps + "]}" }
	large := `{action: repeat, max: 21, steps: [{action: set, var: v, value: "{v}{v}"}]}, `
	var copies []string
	for i := range 20 {
		copies = append(copies, fmt.Sprintf(`{action: set, var: v%d, value: "{v}"}`, i))
	}
	for name, steps := range map[string]string{
		"text":         looped(`{action: set, var: v, value: "{v}{v}", optional: true}`),
		"list":         looped(`{action: set, var: v, value: ["{v}", "{v}"]}`),
		"mapping":      looped(`{action: set, vars: {v: {a: "{v}", b: "{v}"}}}`),
		"nesting":      looped(`{action: set, var: v, value: ["{v}"]}`),
		"one step":     large + `{action: click, selector: "{v}{v}{v}"}`,
		"many":         large + strings.Join(copies, ", "),
		"loop outputs": large + `{action: repeat, max: 5000, output: all, steps: [{action: set, var: w, value: "{v}", output: o}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			run := play(t, nil, "vars: {v: xxxxxxxxxxxxxxxx}\nsteps: ["+steps+"]")
			if !fault.Is(run.err, "over_limit") || run.exit() != fault.ExitFailed {
				t.Errorf("got %v", run.err)
			}
		})
	}
}
