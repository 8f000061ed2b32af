package grammar

import (
	"slices"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
)

// Catalog describes the verb table to playbooks, from the grammar that the command line uses.
type Catalog struct{ Table verb.Table }

func isStep(row *verb.Verb) bool { return row != nil && !row.Traits.Has(playbooks.NotAStep) }

// Actions lists the names that a step may have.
func (c Catalog) Actions() (actions []string) {
	for _, row := range c.Table.Verbs() {
		if isStep(row) {
			actions = append(append(actions, row.Name), row.Aliases...)
		}
		if isStep(row) && strings.Contains(row.Name, " ") {
			actions = append(actions, strings.ReplaceAll(row.Name, " ", "_"))
		}
	}
	return actions
}

// Verb describes an action's keys, or returns nil.
func (c Catalog) Verb(action string) *playbooks.Verb {
	row := c.Table.Lookup(strings.ReplaceAll(action, "_", " "))
	if !isStep(row) {
		return nil
	}
	grammar, err := newVerbGrammar(row, true)
	if err != nil {
		return nil
	}
	described := &playbooks.Verb{Name: row.Name, Summary: row.Summary, Traits: row.Traits}
	for _, field := range grammar.fields {
		described.Keys = append(described.Keys, describeKey(field))
	}
	if row.Step.Alias != "" {
		described.Keys[0].Aliases = []string{row.Step.Alias}
	}
	described.Keys = append(described.Keys, row.Step.Keys...)
	if described.Key(record.ExpectStatusKey) == nil && (row.Acts || described.Key("click") != nil || described.Key("pages") != nil) {
		described.Keys = append(described.Keys,
			playbooks.Key{Name: record.ExpectStatusKey, Type: playbooks.Int, List: true, Help: "Error statuses that its writes, or the page that it leads to, may have. 0 is no answer."},
			playbooks.Key{Name: record.ExpectWriteKey, Type: playbooks.Bool, Help: "Fail unless it sends a write to the site."})
	}
	described.Check = grammar.check
	return described
}

// check finds before the run what the verb would refuse when its turn came.
func (g *verbGrammar) check(values playbooks.Values) error {
	awaited := func(name string) bool { return values[name] != nil }
	if g.verb.Traits.Has(playbooks.Checks) && !slices.ContainsFunc([]string{"selector", "text", "url", "js", "ms", "title", "regex"}, awaited) {
		return fault.New("missing_key", "%s needs selector, text, url or js", g.verb.Name).WithHint("add what to look for")
	}
	call, err := g.parseStep(values)
	if err != nil {
		return err
	}
	if g.verb.Traits.Has(playbooks.Opens) {
		return nil // Its URL may be relative to a base_url that is not known yet.
	}
	return Precheck(call)
}
