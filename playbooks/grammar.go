package playbooks

import (
	"tabwire/playbooks/vars"
)

// The actions that the engine carries out itself.
const (
	ForEach = "for_each"
	Repeat  = "repeat"
	Group   = "group"
	Set     = "set"
	Ask     = "ask"
	Invoke  = "invoke"
	Fail    = "fail"
)

// The verbs that the format itself relies on.
const (
	assertAction   = "assert"
	navigateAction = "navigate"
)

// controlVerbs describes the actions that the engine carries out itself.
func controlVerbs() []Verb {
	steps := Key{Name: "steps", Type: StepList, Required: true, Help: "The steps inside."}
	return []Verb{
		{Name: ForEach, Summary: "Run steps once for each item of a list", Keys: []Key{
			{Name: "var", Type: Name, Required: true, Help: "The variable that holds the item."},
			{Name: "items", Type: Any, Required: true, Help: "A list, a variable's name, or a placeholder."},
			steps,
		}},
		{Name: Repeat, Summary: "Run steps until a condition holds", Keys: []Key{
			{Name: "until", Type: Predicate, Help: "Checked after each round."},
			{Name: "max", Type: Int, Required: true, Help: "The most rounds. Reaching it before until holds is a failure."},
			steps,
		}},
		{Name: Group, Summary: "Give several steps one if, retry, optional, session or frame", Keys: []Key{steps}},
		{Name: Set, Summary: "Set variables", Keys: []Key{
			{Name: "var", Aliases: []string{"name"}, Type: Name, Help: "The variable to set."},
			{Name: "value", Type: Any, Help: "Its value."},
			{Name: "vars", Type: Any, Help: "Several variables and their values."},
		}},
		{Name: Ask, Summary: "Get a value from the person", Keys: []Key{
			{Name: "prompt", Aliases: []string{"message"}, Type: Text, Required: true, Help: "The question."},
			{Name: "secret", Type: Bool, Help: "Hide the answer as it is typed, and mask it everywhere."},
			{Name: "var", Type: Name, Help: "The variable for the answer; output does the same."},
		}},
		{Name: Invoke, Summary: "Run another playbook", Keys: []Key{
			{Name: "playbook", Type: Text, Required: true, Help: "A name, or a path from this file's folder."},
			{Name: "vars", Type: Any, Help: "Its variables. It sees no others."},
		}},
		{Name: Fail, Summary: "Fail with a message of your own", Keys: []Key{
			{Name: "message", Type: Text, Required: true, Help: "The cause."},
		}},
	}
}

// CommonKeys describes the keys that every step takes.
func CommonKeys() []Key {
	return []Key{
		{Name: "note", Type: Text, Help: "A remark, shown with the step's result."},
		{Name: "timeout", Type: Duration, Help: "How long the step may take."},
		{Name: "retry", Type: Int, Help: "How many more times to try after a failure."},
		{Name: "optional", Type: Bool, Help: "A failure of this step is no failure of the run."},
		{Name: "stop_on_failure", Type: Bool, Help: "If false, the run goes on after a failure here, and still exits 1."},
		{Name: "if", Type: Predicate, Help: "Skip the step unless this holds."},
		{Name: "output", Type: Name, Help: "The variable for the step's main value."},
		{Name: "session", Type: Text, Help: "Run on the tab of this name."},
		{Name: "frame", Type: Text, Help: "Run in the frame whose URL or title contains this."},
		{Name: "on_auth_required", Type: Text, Help: "A playbook to run if the step needs a login; the step is then tried again."},
		{Name: "fingerprint", Type: Recorded, Help: "What the element looked like when it was recorded."},
		{Name: "outline", Type: Recorded, Help: "What the page looked like when it was recorded."},
	}
}

// FileKeys describes the keys at the top of a playbook.
func FileKeys() []Key {
	return []Key{
		{Name: "version", Type: Int, Help: "The version of the format."},
		{Name: "name", Type: Text, Help: "The playbook's name in reports."},
		{Name: "description", Type: Text, Help: "What it does."},
		{Name: "tags", Type: Text, List: true, Help: "Words by which test --tag picks it."},
		{Name: BaseURLVar, Type: Text, Syntax: vars.URL, Help: "Goes before every URL that has no scheme."},
		{Name: "origins", Type: Text, Syntax: vars.URL, List: true, Help: "More origins on which secrets may be used."},
		{Name: "auth", Type: Text, Enum: []string{"browser", "browser-session", "none"}, Help: "The default for fetch steps."},
		{Name: "stop_on_failure", Type: Bool, Help: "If false, the run goes on after a failed step, and still exits 1."},
		{Name: "vars", Type: Any, Help: "Each variable's default, or its declaration."},
		{Name: "steps", Type: StepList, Required: true, Help: "What to do."},
		{Name: FinallyKey, Type: StepList, Help: "What to do afterwards, even after a failure or Ctrl-C."},
	}
}

// VarKeys describes the keys of a variable's declaration.
func VarKeys() []Key {
	return []Key{
		{Name: "default", Type: Any, Help: "The value when none is given."},
		{Name: "required", Type: Bool, Help: "A value must be given."},
		{Name: "description", Type: Text, Help: "What the value is."},
		{Name: "secret", Type: Bool, Help: "Mask the value everywhere."},
		{Name: "secret_ref", Type: Text, Help: "Where the secret is kept, such as env://NAME."},
	}
}
