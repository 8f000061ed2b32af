package replay

import (
	"encoding/json"
	"slices"

	"tabwire/internal/fault"
	"tabwire/playbooks"
)

// Status is how a step ended.
type Status string

// The ways in which a step ends.
const (
	Passed  Status = "ok"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	// Ignored is a failure that optional, retry or on_auth_required made up for.
	Ignored Status = "ignored"
)

// StepID says which run of which step is meant.
type StepID struct {
	// Step counts the top-level steps from 1.
	Step int `json:"step"`
	// Path is "7[2].1" for the first step inside the seventh, in its second round.
	Path string `json:"path"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// StepResult is a step that has ended. Its secrets are masked.
type StepResult struct {
	StepID

	Action  string          `json:"action"`
	Status  Status          `json:"status"`
	Summary string          `json:"summary,omitempty"`
	Note    string          `json:"note,omitempty"`
	Tries   int             `json:"tries,omitempty"` // only if more than one
	Millis  float64         `json:"ms"`
	Value   json.RawMessage `json:"value,omitempty"` // only if the step has an output
	Error   *fault.Error    `json:"error,omitempty"`
	PageErrors

	Source *playbooks.Step `json:"-"`
}

// Event is drift at a step.
type Event struct {
	StepID
	Drift

	Book   *playbooks.Playbook `json:"-"`
	Source *playbooks.Step     `json:"-"`
}

// Report sums a run up. Steps are handed out as they end and not kept, so that a long run takes no more memory.
type Report struct {
	Counts  map[Status]int
	Outputs map[string]json.RawMessage
	Events  []Event
	// PageErrors are those of the first few steps that had any.
	PageErrors []StepErrors
}

// Drifted reports whether the run needed a rematch, or met a page with another outline.
// An element that is gone is no drift if the run passed: its step was optional.
func (r Report) Drifted() bool {
	return slices.ContainsFunc(r.Events, func(event Event) bool { return event.Kind != Unresolved })
}
