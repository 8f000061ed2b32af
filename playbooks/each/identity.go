package each

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/credential"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// setting is what the rows of one run share. A row that is done is done only in its setting.
type setting struct {
	Columns []string `json:"columns"`
	// Vars has a digest of base_url, and of each value from --var and --vars.
	Vars map[string]string `json:"vars"`
}

func settingOf(book *playbooks.Playbook, inputs Inputs) *setting {
	columns, given := map[string]any{}, map[string]any{}
	for _, row := range inputs.Rows {
		maps.Copy(columns, row.Values)
	}
	if book.BaseURL != nil {
		given[playbooks.BaseURLVar] = book.BaseURL.String()
	}
	maps.Copy(given, inputs.File)
	maps.Copy(given, inputs.Flags)
	shared := &setting{Columns: slices.Sorted(maps.Keys(withoutSecrets(book, columns))), Vars: map[string]string{}}
	for name, value := range withoutSecrets(book, given) {
		if !isLoginSecret(name) {
			shared.Vars[name] = digest(vars.Text(value))
		}
	}
	return shared
}

// isLoginSecret reports a variable that only lets the run in, declared secret or not. A card or an account is the job's data.
func isLoginSecret(name string) bool {
	return slices.Contains([]credential.Kind{credential.Password, credential.Code, credential.Token}, credential.ByName(name, credential.InData))
}

// continues refuses a setting in which it cannot be told what the earlier one's rows count for.
func (s *setting) continues(earlier *setting) error {
	const hint = "resume with %s; or take the finished rows out of the file, and give --restart"
	names := slices.Concat(slices.Sorted(maps.Keys(earlier.Vars)), slices.Sorted(maps.Keys(s.Vars)))
	for _, name := range names {
		if s.Vars[name] != earlier.Vars[name] && !isLoginSecret(name) {
			return fault.New("cannot_resume", "the rows that are done had another value of %s", name).WithHint(hint, "the same values")
		}
	}
	for _, name := range earlier.Columns {
		if !slices.Contains(s.Columns, name) {
			return fault.New("cannot_resume", "the rows that are done are known by the column %s, which is gone", name).WithHint(hint, "that column")
		}
	}
	return nil
}

// keysOf knows each row by its content in these columns, so that rows can be corrected, added and sorted before resuming.
func keysOf(jobs []Job, columns []string) []string {
	keys, repeats := make([]string, len(jobs)), map[string]int{}
	for i, job := range jobs {
		content := digest(vars.JSON(job.cellsIn(columns)))
		repeats[content]++
		keys[i] = fmt.Sprintf("%s-%d", content, repeats[content])
	}
	return keys
}

func (job Job) cellsIn(columns []string) map[string]any {
	cells := maps.Clone(job.cells)
	maps.DeleteFunc(cells, func(name string, _ any) bool { return !slices.Contains(columns, name) })
	return cells
}

// gist is what stays of a row when a spreadsheet saves it again, and rewrites 007, 12.50, 03.01.2027 and true.
func (job Job) gist(columns []string) string {
	cells := job.cellsIn(columns)
	for name, cell := range cells {
		text := vars.Text(cell)
		numbers := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
		for i, number := range numbers {
			numbers[i] = strings.Trim(number, "0")
		}
		slices.Sort(numbers)
		letters := strings.Join(strings.FieldsFunc(vars.Fold(text), unicode.IsDigit), "")
		cells[name] = letters + strings.TrimSpace(strings.Join(numbers, " "))
	}
	return digest(vars.JSON(cells))
}

// withoutSecrets is for what goes into the journal: even a digest of a secret would let a guess be checked.
func withoutSecrets(book *playbooks.Playbook, values map[string]any) map[string]any {
	public := maps.Clone(values)
	for _, variable := range book.Vars {
		if variable.Secret {
			delete(public, variable.Name)
		}
	}
	return public
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}
