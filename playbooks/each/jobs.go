package each

import (
	"crypto/sha256"
	"fmt"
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

	// key knows the row by its content, so that rows can be corrected, added and sorted before resuming.
	key string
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
	jobs, repeats := make([]Job, len(inputs.Rows)), map[[sha256.Size]byte]int{}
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
		public := maps.Clone(row.Values)
		for _, variable := range book.Vars {
			if variable.Secret {
				delete(public, variable.Name) // Even a hash of it would let a guess be checked.
			}
		}
		digest := sha256.Sum256([]byte(vars.JSON(public)))
		repeats[digest]++
		jobs[i] = Job{Row: i + 1, Line: row.Line, Given: given, key: fmt.Sprintf("%x-%d", digest[:16], repeats[digest])}
	}
	return jobs, nil
}
