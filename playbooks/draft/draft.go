// Package draft writes new playbooks, laid out as a person would write them.
package draft

import (
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/origin"
	"tabwire/playbooks/vars"
)

// Playbook is a playbook being put together.
type Playbook struct {
	Name        string
	Description string
	BaseURL     string
	Origins     []string
	Vars        []Var
	Steps       []Step
}

// Var is a variable. One without a default is required.
type Var struct {
	Name        string
	Description string
	Default     string
	Secret      bool
}

// Raw is text that is written as it is: JavaScript, or text with placeholders.
// A plain string is literal, and has its braces escaped.
type Raw string

// Step is an action and its keys, in order.
type Step struct {
	Action string
	// Comment goes on a line above the step. A step without an action is only its comment.
	Comment string
	Keys    []Key
}

// Key has a value that is Raw, a string, a []string or anything that encodes as JSON.
type Key struct {
	Name  string
	Value any
}

// NewStep takes each key's name followed by its value.
func NewStep(action string, namesAndValues ...any) Step {
	step := Step{Action: action}
	for pair := range slices.Chunk(namesAndValues, 2) {
		step.Set(vars.Text(pair[0]), pair[1])
	}
	return step
}

// Gap stands for a step that could not be written, so that no replay passes without it.
func Gap(why string) Step {
	return NewStep("fail", "message", why+"; write that step here, or delete this one")
}

// IsGap reports a step that Gap made.
func (s Step) IsGap() bool { return s.Action == "fail" }

// Set replaces the value of a key, or adds the key at the end.
func (s *Step) Set(name string, value any) {
	for i := range s.Keys {
		if s.Keys[i].Name == name {
			s.Keys[i].Value = value
			return
		}
	}
	s.Keys = append(s.Keys, Key{name, value})
}

// Get returns the value of a key, or nil.
func (s *Step) Get(name string) any {
	for _, key := range s.Keys {
		if key.Name == name {
			return key.Value
		}
	}
	return nil
}

// Declares reports whether it has a variable of this name.
func (p *Playbook) Declares(name string) bool {
	return slices.ContainsFunc(p.Vars, func(v Var) bool { return v.Name == name })
}

// SecretVar declares a new required secret, numbered if the name is taken, and returns its placeholder.
func (p *Playbook) SecretVar(name string) Raw {
	free := name
	for n := 2; p.Declares(free); n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	p.Vars = append(p.Vars, Var{Name: free, Secret: true})
	return Raw("{" + free + "}")
}

// Relativize takes base_url from the first navigation, and shortens the navigations on that origin.
func (p *Playbook) Relativize() {
	for i := range p.Steps {
		step := &p.Steps[i]
		address, ok := step.Get("url").(string)
		if !ok || step.Action != "navigate" {
			continue
		}
		if p.BaseURL == "" {
			p.BaseURL = origin.Of(address)
		}
		path, under := strings.CutPrefix(address, p.BaseURL)
		if under && p.BaseURL != "" && vars.JoinURL(p.BaseURL, path) == address {
			step.Set("url", path)
		}
		if address == p.BaseURL {
			step.Set("url", "/")
		}
	}
}
