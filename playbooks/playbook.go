// Package playbooks finds, loads and validates playbooks. Its sub-packages run and write them.
package playbooks

import (
	"encoding/json"
	"iter"
	"time"

	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

// Version is the newest format that this build reads. A playbook that states none is version 1.
const Version = 1

// BaseURLVar is the variable that holds base_url, so that a run can be pointed at another site.
const BaseURLVar = "base_url"

// Playbook is a file that is valid, as is all that it invokes.
type Playbook struct {
	Source

	Name        string
	Description string
	BaseURL     *vars.Template
	Origins     []vars.Template // from the origins key, and from navigate steps with a literal host
	Auth        string
	KeepGoing   bool // stop_on_failure: false
	Vars        []Var
	Steps       []*Step

	// Needs are the variables that whoever runs it must give.
	Needs []Need
	// Inputs are the names of all the variables that can be given.
	Inputs []string
	// Digest identifies its content together with that of all it invokes.
	Digest string

	text []byte
}

// Var is an entry under vars.
type Var struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Default     any    `json:"default,omitempty"`
	Required    bool   `json:"required"`
	Secret      bool   `json:"secret"`
	SecretRef   string `json:"secret_ref,omitempty"`

	At yamldoc.Position `json:"-"`
}

// Need is a variable without a default, and the place that declares or first uses it.
type Need struct {
	Name     string
	At       yamldoc.Position
	Declared bool
}

// Step is one entry under steps.
type Step struct {
	At     yamldoc.Position
	Number string // "3", or "3.1" for the first step inside the third
	Action string // as written; Verb.Name is the verb's own name
	Verb   *Verb
	Args   Args

	Note      string
	Output    string
	Retry     int
	Optional  bool
	KeepGoing *bool // nil leaves it to the enclosing step or the playbook
	If        *Condition

	Fingerprint json.RawMessage
	Outline     json.RawMessage

	Steps   []*Step
	Until   *Condition
	Invokes *Playbook
	Login   *Playbook // on_auth_required
}

// Arg is a key of a step. Its value is a tree as in package vars, with a vars.Template for text that has placeholders.
type Arg struct {
	Key   *Key
	Value any
}

// Args are a step's keys, in the order written.
type Args []Arg

// Get returns the value of a key, or nil.
func (a Args) Get(name string) any {
	for _, arg := range a {
		if arg.Key.Name == name {
			return arg.Value
		}
	}
	return nil
}

// Text returns the value of a key if it is text without placeholders.
func (a Args) Text(name string) string {
	text, _ := a.Get(name).(string)
	return text
}

// Condition is a variable's truth, or an assert step that may fail.
type Condition struct {
	Negated bool
	Var     vars.Ref
	Check   *Step
}

// Repair is what a step should now say, after the page has changed. Empty fields stay as they are.
type Repair struct {
	Selector    string
	Fingerprint json.RawMessage
	Outline     json.RawMessage
}

// Values are a step's keys once their variables are filled in: a string, bool, int, float64 or time.Duration as the
// key's Type says, a slice of strings for a list, or a Secret.
type Values map[string]any

// Secret is what a key that takes a secret reference gets from a variable: the secret itself, never a reference.
type Secret string

// Duration returns the value of a key, or zero.
func (v Values) Duration(name string) time.Duration {
	duration, _ := v[name].(time.Duration)
	return duration
}

// Text returns the value of a key, or "".
func (v Values) Text(name string) string {
	text, _ := v[name].(string)
	return text
}

// AllSteps yields every step in the file, each before those inside it.
func (p *Playbook) AllSteps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) { walk(p.Steps, yield) }
}

func walk(steps []*Step, yield func(*Step) bool) bool {
	for _, step := range steps {
		if !yield(step) || !walk(step.Steps, yield) {
			return false
		}
	}
	return true
}
