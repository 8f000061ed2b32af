package extract

import (
	"slices"
	"strconv"
	"strings"
)

// headedTable keys cells by their column's name. A column with neither a name nor any text is left out.
func headedTable(rows []row) (table Table) {
	used := map[int]bool{}
	for _, each := range rows {
		for x, value := range each.Values {
			used[x] = used[x] || *value != ""
		}
	}
	var names []string
	var columns []int
	for _, each := range rows {
		if !slices.Equal(each.Names, names) {
			names, columns = each.Names, table.columnsFor(each.Names, used)
		}
		var values []*string
		for x, value := range each.Values {
			if columns[x] >= 0 {
				values = setCell(values, columns[x], value)
			}
		}
		if each.Names == nil {
			text, _, _ := strings.Cut(each.Identity, "\n")
			values = setCell(values, table.column("text"), &text)
		}
		table.Rows = append(table.Rows, values)
	}
	return table
}

// columnsFor gives each of a header's names a column, or -1.
func (t *Table) columnsFor(names []string, used map[int]bool) []int {
	var taken []string
	columns := make([]int, len(names))
	for x, name := range names {
		if columns[x] = -1; name == "" && !used[x] {
			continue
		}
		if name == "" {
			name = "column_" + strconv.Itoa(x+1)
		}
		taken = append(taken, unique(name, taken))
		columns[x] = t.column(taken[len(taken)-1])
	}
	return columns
}
