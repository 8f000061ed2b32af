package replay

import (
	"strings"

	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// Planned is a step as it would run.
type Planned struct {
	Path   string       `json:"path"`
	Line   int          `json:"line"`
	Action string       `json:"action"`
	Keys   []PlannedKey `json:"keys"`
	Note   string       `json:"note,omitempty"`
}

// PlannedKey is a key and its value as text.
type PlannedKey struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Listing lists a playbook's steps as they are written.
func Listing(book *playbooks.Playbook) []Planned { return plan(book, &activation{}) }

// Plan lists a playbook's steps with the values that are known before the run. It fetches no secret.
func Plan(book *playbooks.Playbook, given playbooks.Given) []Planned {
	known := vars.Scope{}
	for name, value := range given {
		known[name] = vars.Binding{Value: value}
	}
	for _, variable := range book.Vars {
		if _, ok := known[variable.Name]; variable.Secret {
			known[variable.Name] = vars.Binding{Value: secret.Mask, Secret: true}
		} else if !ok && !variable.Required {
			known[variable.Name] = vars.Binding{Value: variable.Default}
		}
	}
	if _, ok := given[playbooks.BaseURLVar]; !ok && book.BaseURL != nil {
		known[playbooks.BaseURLVar], _ = known.Expand(*book.BaseURL, vars.URL) // Without it, URLs are shown as written.
	}
	return plan(book, &activation{scope: known})
}

func plan(book *playbooks.Playbook, known *activation) []Planned {
	planned := []Planned{}
	for step := range book.AllSteps() {
		entry := Planned{Path: step.Number, Line: step.At.Line, Action: step.Action, Note: step.Note, Keys: known.show(step.Args)}
		add := func(name, value string, present bool) {
			if present {
				entry.Keys = append(entry.Keys, PlannedKey{name, value})
			}
		}
		add("if", known.showCondition(step.If), step.If != nil)
		add("until", known.showCondition(step.Until), step.Until != nil)
		add("retry", vars.Text(step.Retry), step.Retry > 0)
		add("optional", "true", step.Optional)
		add("output", step.Output, step.Output != "")
		if step.Login != nil {
			add("on_auth_required", step.Login.Name, true)
		}
		planned = append(planned, entry)

		// From here on these have values that only the run can know.
		delete(known.scope, step.Output)
		delete(known.scope, step.Args.Text("var"))
		if step.Verb.Name == playbooks.Set {
			for name := range assignments(step) {
				delete(known.scope, name)
			}
		}
	}
	return planned
}

func (a *activation) show(args playbooks.Args) []PlannedKey {
	keys := []PlannedKey{}
	for _, arg := range args {
		filled, err := a.fill(arg, args)
		value := filled.Value
		if err != nil || (!playbooks.HasPlaceholders(arg.Value) && arg.Key.Syntax != vars.URL) {
			value = arg.Value
		}
		text := vars.Text(value)
		switch value := value.(type) {
		case vars.Template:
			text = value.String()
		case playbooks.Secret:
			text = secret.Mask
		}
		keys = append(keys, PlannedKey{arg.Key.Name, text})
	}
	return keys
}

func (a *activation) showCondition(condition *playbooks.Condition) string {
	var words []string
	if condition == nil {
		return ""
	}
	if condition.Negated {
		words = append(words, "not")
	}
	if condition.Check == nil {
		return strings.Join(append(words, condition.Var.String()), " ")
	}
	for _, key := range a.show(condition.Check.Args) {
		words = append(words, key.Name+": "+key.Value)
	}
	return strings.Join(words, " ")
}
