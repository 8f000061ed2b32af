package rows

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"tabwire/playbooks/vars"
)

// readJSON reads objects that follow one another, or one list of them.
func (f file) readJSON(text []byte) (Table, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	closing := ""
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		closing = "]"
		_, _ = decoder.Token() // The bracket that was just seen.
	}
	var table Table
	seen := map[string]bool{}
	line, counted := 1, 0
	// rest moves line on to the next value, and returns the text from there.
	rest := func() []byte {
		after := bytes.TrimLeft(text[decoder.InputOffset():], ", \t\r\n")
		line += bytes.Count(text[counted:len(text)-len(after)], []byte("\n"))
		counted = len(text) - len(after)
		return after
	}
	for decoder.More() {
		rest()
		start := counted
		var value any
		if err := decoder.Decode(&value); err != nil {
			return Table{}, f.invalid(line, "this is not valid JSON: %v", err).WithHint(`write one object on each line: {"name": "value"}`)
		}
		row, err := f.objectRow(value, line)
		if err != nil {
			return Table{}, err
		}
		table.Rows = append(table.Rows, row)
		// The decoder does not keep the order of keys.
		for key := range gjson.ParseBytes(text[start:decoder.InputOffset()]).ForEach {
			if !seen[key.Str] {
				seen[key.Str] = true
				table.Columns = append(table.Columns, Column{Heading: key.Str, Variable: vars.Match(key.Str, f.variables)})
			}
		}
	}
	if string(bytes.TrimSpace(rest())) != closing {
		return Table{}, f.invalid(line, "the brackets do not match").WithHint("check that the file is complete")
	}
	return table, nil
}

func (f file) objectRow(value any, line int) (Row, error) {
	object, ok := value.(map[string]any)
	if !ok {
		return Row{}, f.invalid(line, "a row must be an object").WithHint(`write it as {"name": "value"}`)
	}
	keys := slices.Sorted(maps.Keys(object))
	names, err := f.columns(keys, line)
	if err != nil {
		return Row{}, err
	}
	if len(keys) > 0 && filled(names) == 0 {
		return Row{}, f.noColumns(line)
	}
	row := Row{Line: line, Values: map[string]any{}, object: object}
	for i, key := range keys {
		if names[i] != "" && object[key] != nil { // null is no value, so the default applies.
			row.Values[names[i]] = object[key]
		}
	}
	return row, nil
}
