package each

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"maps"
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/credential"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/rows"
	"tabwire/playbooks/vars"
)

// Unknown is the status of a row in a file of results until the run ends, and so also after it was killed.
const Unknown Status = "unknown"

// ResultsCSV lays out how each row ended beside its own cells, for a spreadsheet.
type ResultsCSV struct {
	headings  []string
	cells     [][]string // without the secrets
	outputs   []string
	separator rune
}

// NewResultsCSV masks the secrets in the rows. Shared has those that no row is given, such as a secret_ref's.
func NewResultsCSV(book *playbooks.Playbook, table rows.Table, jobs []Job, shared *secret.Redactor) ResultsCSV {
	file := ResultsCSV{separator: ','}
	// A spreadsheet that saves with semicolons expects them too.
	if table.Separator == ';' {
		file.separator = ';'
	}
	for _, step := range book.Steps {
		if step.Output != "" && !slices.Contains(file.outputs, step.Output) {
			file.outputs = append(file.outputs, step.Output)
		}
	}
	secrets, masked := replay.SecretInputs(book), make([]bool, len(table.Columns))
	for i, column := range table.Columns {
		file.headings = append(file.headings, column.Heading)
		masked[i] = slices.Contains(secrets, column.Variable) || isLoginSecret(column.Heading) || credential.ByName(column.Heading, credential.InData) == credential.Card
	}
	for i, row := range table.Rows {
		cells, own := table.Cells(row), &secret.Redactor{}
		for _, name := range secrets {
			vars.Leaves(cmp.Or(jobs[i].Given[name], ""), func(leaf any) { own.Add(vars.Text(leaf)) })
		}
		for x, cell := range cells {
			if cells[x] = shared.Redact(own.Redact(cell)); masked[x] && cell != "" {
				cells[x] = secret.Mask
			}
		}
		file.cells = append(file.cells, cells)
	}
	return file
}

// Bytes takes one result for each row. The run has masked their errors and outputs.
func (f ResultsCSV) Bytes(results []Result) []byte {
	// What an invoked playbook hands up is known only now.
	further := map[string]bool{}
	for _, result := range results {
		for name := range result.Outputs {
			further[name] = true
		}
	}
	maps.DeleteFunc(further, func(name string, _ bool) bool { return slices.Contains(f.outputs, name) })
	outputs := slices.Concat(f.outputs, slices.Sorted(maps.Keys(further)))

	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	writer.Comma = f.separator
	write := func(record []string) {
		for i, cell := range record {
			record[i] = f.inert(cell)
		}
		_ = writer.Write(record) // A buffer takes everything.
	}
	write(f.header(outputs))
	for i, result := range results {
		record := append(slices.Clone(f.cells[i]), string(result.Status), result.problem())
		for _, name := range outputs {
			value, _ := vars.Decode(result.Outputs[name]) // A missing one is nil.
			record = append(record, vars.Text(cmp.Or(value, "")))
		}
		write(record)
	}
	writer.Flush()
	// Excel needs the mark to read UTF-8, and scripts trip over it.
	if bytes.ContainsFunc(out.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), out.Bytes()...)
	}
	return out.Bytes()
}

// inert allows for a file with semicolons that is opened where commas part the cells.
func (f ResultsCSV) inert(cell string) string {
	if f.separator == ',' {
		return quote.Cell(cell)
	}
	parts := strings.Split(cell, ",")
	for i, part := range parts {
		parts[i] = quote.Cell(part)
	}
	return strings.Join(parts, ",")
}

// header keeps the names status and error for the run's, so that a script never takes another column for them.
func (f ResultsCSV) header(outputs []string) []string {
	header, taken := slices.Clone(f.headings), map[string]bool{"status": true, "error": true}
	for _, heading := range header {
		taken[vars.Fold(heading)] = true
	}
	unique := func(prefix, name string) string {
		for taken[vars.Fold(name)] {
			name = prefix + name
		}
		taken[vars.Fold(name)] = true
		return name
	}
	for i, heading := range header {
		if folded := vars.Fold(heading); folded == "status" || folded == "error" {
			header[i] = unique("input_", heading)
		}
	}
	header = append(header, "status", "error")
	for _, name := range outputs {
		header = append(header, unique("output_", name))
	}
	return header
}

// problem also warns whoever would run the failed rows again.
func (r Result) problem() string {
	var said []string
	if r.Status == Unknown {
		said = append(said, "the run is under way, or was killed: repeat it with --resume")
	}
	if r.InDoubt {
		said = append(said, "in doubt: it may have acted")
	}
	if r.Error != nil {
		said = append(said, r.Error.Message)
	}
	return strings.Join(said, ". ")
}
