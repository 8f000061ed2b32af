// Package replay runs a playbook's steps through an Executor. It knows nothing of browsers.
package replay

import (
	"context"
	"encoding/json"
	"time"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// Executor carries out verbs. One run calls it from one goroutine.
type Executor interface {
	// Run carries out a step. The Outcome counts even when there is an error.
	Run(ctx context.Context, call Call) (Outcome, error)
	// Holds reports whether an assert step would pass. It waits only if the call has a timeout.
	Holds(ctx context.Context, call Call) (bool, error)
	// Ask gets a value from the person.
	Ask(ctx context.Context, prompt string, secret bool) (string, error)
}

// Call is a step with its variables filled in.
type Call struct {
	Verb    *playbooks.Verb
	Values  playbooks.Values
	Session string
	Frame   string
	Timeout time.Duration // zero for the verb's own

	// WantsValue says that the step has an output.
	WantsValue bool
	// Renewable says that on_auth_required stands ready, so that meeting a login wall is a failure.
	Renewable bool
	// ScriptVars is the vars object for the step's JavaScript. It holds a secret only if the script names it.
	ScriptVars map[string]any

	// Secrets lists the keys whose values hold a secret. They may go to Origins, and nowhere else.
	Secrets []string
	Origins []string
	// PageURLs lists the keys whose URLs a page had a say in. They may lead to http and https, and nowhere else.
	PageURLs []string

	Fingerprint json.RawMessage
	Outline     json.RawMessage
	// CompareOutline asks for the page to be compared with Outline, which an ordinary run does not pay for.
	CompareOutline bool
}

// Outcome is what a step did.
type Outcome struct {
	Summary string
	// Value is the verb's main value, of the types that vars.Decode gives.
	Value any
	// SavedFile says that Value is the path of a file that the step has written, which later steps may open.
	SavedFile bool
	Drift     []Drift

	// parts is what a control step made its value of. The value of a verb is the page's.
	parts vars.Binding
}

// DriftKind says how a page differs from the recording.
type DriftKind string

// The kinds of drift.
const (
	Rematched      DriftKind = "rematched"
	Unresolved     DriftKind = "unresolved"
	OutlineChanged DriftKind = "outline_changed"
)

// Drift is a difference between the page and the recording.
type Drift struct {
	Kind     DriftKind `json:"kind"`
	Selector string    `json:"selector"`
	Matched  string    `json:"matched"`
	Score    float64   `json:"score"`
	Reason   string    `json:"reason"`
	// Found is the fingerprint of the element that was taken, or that came closest.
	Found json.RawMessage `json:"-"`
	// Repair is set when the executor is confident enough to have the playbook rewritten.
	Repair *playbooks.Repair `json:"-"`
}
