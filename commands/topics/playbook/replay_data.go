package playbook

import (
	"encoding/json"

	"tabwire/commands/evidence"
	"tabwire/playbooks/each"
	"tabwire/playbooks/heal"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/verdict"
)

// replayData is what a replay says in JSON. A run for each row has Rows, and a single one runData.
type replayData struct {
	Name   string        `json:"name"`
	Rows   []each.Result `json:"rows,omitzero"`
	Drift  driftData     `json:"drift"`
	Healed []heal.Change `json:"healed,omitzero"`
	evidence.Files
	Out string `json:"out,omitempty"`
	*runData
	*checkData
}

type runData struct {
	Steps      []replay.StepResult        `json:"steps"`
	Outputs    map[string]json.RawMessage `json:"outputs"`
	Page       string                     `json:"page,omitempty"`
	Screenshot string                     `json:"screenshot,omitempty"`
}

type checkData struct {
	Verdict     verdict.Verdict `json:"verdict"`
	CleanInARow int             `json:"clean_in_a_row"`
}

type driftData struct {
	Events []replay.Event `json:"events"`
}

type dryRunData struct {
	Name   string            `json:"name"`
	DryRun bool              `json:"dry_run"`
	Steps  *[]replay.Planned `json:"steps,omitempty"`
	Rows   []plannedRow      `json:"rows,omitzero"`
}

type plannedRow struct {
	Line   int              `json:"line"`
	Row    int              `json:"row"`
	Status each.Status      `json:"status,omitempty"`
	Steps  []replay.Planned `json:"steps"`
}
