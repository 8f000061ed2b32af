// Package playbooks finds, loads and validates playbooks. Its sub-packages run and write them.
package playbooks

import (
	"encoding/json"
	"iter"
	"slices"

	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

// Version is the newest format that this build reads. A playbook that states none is version 1.
const Version = 1

// BaseURLVar is the variable that holds base_url, so that a run can be pointed at another site.
const BaseURLVar = "base_url"

// FinallyKey lists the steps that run after the others, whatever happened.
const FinallyKey = "finally"

// Playbook is a file that is valid, as is all that it invokes.
type Playbook struct {
	Source

	Name        string
	Description string
	BaseURL     *vars.Template
	Origins     []vars.Template // from the origins key, and from navigate steps with a literal host
	Auth        string
	KeepGoing   bool // stop_on_failure: false
	Tags        []string
	Vars        []Var
	Steps       []*Step
	Finally     []*Step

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
	// SetEarlier says that a step sets it, before the one at which the run starts.
	SetEarlier bool
}

// Step is one entry under steps.
type Step struct {
	At     yamldoc.Position
	Number string // "3", "3.1" for the first step inside the third, or "finally.1"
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

// AllSteps yields every step in the file, each before those inside it.
func (p *Playbook) AllSteps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) { walk(slices.Concat(p.Steps, p.Finally), yield) }
}

func walk(steps []*Step, yield func(*Step) bool) bool {
	for _, step := range steps {
		if !yield(step) || !walk(step.Steps, yield) {
			return false
		}
	}
	return true
}

// Linked lists the playbooks that this one's steps name, each once.
func (p *Playbook) Linked() (linked []*Playbook) {
	for step := range p.AllSteps() {
		for _, other := range []*Playbook{step.Invokes, step.Login} {
			if other != nil && !slices.Contains(linked, other) {
				linked = append(linked, other)
			}
		}
	}
	return linked
}

// WithLinked lists this playbook and all that it leads to, each once.
func (p *Playbook) WithLinked() []*Playbook {
	books := []*Playbook{p}
	for next := 0; next < len(books); next++ {
		for _, other := range books[next].Linked() {
			if !slices.Contains(books, other) {
				books = append(books, other)
			}
		}
	}
	return books
}

// Text returns the file as it was loaded.
func (p *Playbook) Text() []byte { return p.text }
