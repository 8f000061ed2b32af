package each

import (
	"encoding/json"
	"maps"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/rows"
	"tabwire/playbooks/vars"
)

// Job is one row with all its variables.
type Job struct {
	Row   int
	Line  int
	Given playbooks.Given
	// These are set by Recall. A job is in doubt if an earlier run of it may have acted, and did not finish.
	DoneEarlier, InDoubt bool

	cells   map[string]any // without the secrets
	key     string
	setting *setting
	outputs map[string]json.RawMessage // of the earlier run
}

// Inputs are the sources of variables, from the weakest to the strongest.
type Inputs struct {
	File     playbooks.Given
	RowsPath string
	Rows     []rows.Row
	Flags    playbooks.Given
}

// Jobs checks every row before any runs.
func Jobs(book *playbooks.Playbook, inputs Inputs) ([]Job, error) {
	jobs, shared := make([]Job, len(inputs.Rows)), settingOf(book, inputs)
	for i, row := range inputs.Rows {
		given := playbooks.Given{}
		maps.Copy(given, inputs.File)
		maps.Copy(given, row.Values)
		maps.Copy(given, inputs.Flags)
		for _, need := range book.Needs {
			value, ok := given[need.Name]
			if _, flagged := inputs.Flags[need.Name]; !flagged && (!ok || (need.Declared && strings.TrimSpace(vars.Text(value)) == "")) {
				return nil, fault.Usage("missing_variable", "%s:%d: this row has no value for %s, which %s needs",
					inputs.RowsPath, row.Line, need.Name, need.At).
					WithHint("fill in a column named %s, or give the variable a default under vars", need.Name)
			}
		}
		jobs[i] = Job{Row: i + 1, Line: row.Line, Given: given, cells: withoutSecrets(book, row.Values), setting: shared}
	}
	for i, key := range keysOf(jobs, shared.Columns) {
		jobs[i].key = key
	}
	return jobs, nil
}
