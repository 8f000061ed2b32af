package each

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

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
	// Unused are the columns that stand for no variable.
	Unused []string
	Flags  playbooks.Given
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
				return nil, fault.New("missing_variable", "%s:%d: this row has no value for %s, which %s needs",
					inputs.RowsPath, row.Line, need.Name, need.At).
					WithHint("fill in a column named %s, or give the variable a default under vars", need.Name)
			}
		}
		jobs[i] = Job{Row: i + 1, Line: row.Line, Given: given, cells: withoutSecrets(book, row.Values), setting: shared}
	}
	for i, key := range keysOf(jobs, shared.Columns) {
		jobs[i].key = key
	}
	return jobs, checkSpelling(book, inputs)
}

// checkSpelling refuses a column that was meant for a variable, whose default every row would else get.
func checkSpelling(book *playbooks.Playbook, inputs Inputs) error {
	const lettersPerTypo = 5
	for _, variable := range book.Vars {
		name := vars.Fold(variable.Name)
		isGiven := func(values map[string]any) bool { _, given := values[variable.Name]; return given }
		meant := slices.IndexFunc(inputs.Unused, func(column string) bool {
			// phone2 is another column than phone.
			folded, typos := vars.Fold(column), min(len(name)/lettersPerTypo, 2)
			return len(folded) <= len(name)+typos && !strings.ContainsFunc(folded, unicode.IsDigit) && levenshtein.ComputeDistance(folded, name) <= typos
		})
		if meant >= 0 && !isGiven(inputs.File) && !isGiven(inputs.Flags) && !slices.ContainsFunc(inputs.Rows, func(row rows.Row) bool { return isGiven(row.Values) }) {
			return fault.New("invalid_rows", "%s has the column %q, but none for the variable %s", inputs.RowsPath, inputs.Unused[meant], variable.Name).
				WithHint("correct the heading; if the column is something else, pass --var %s=VALUE", variable.Name)
		}
	}
	return nil
}
