package commands

import "testing"

// Every command and every line of a batch is parsed, so its cost must not grow with the table.
func TestParsingAllocatesLittle(t *testing.T) {
	const most = 3000
	allocations := testing.AllocsPerRun(20, func() {
		if _, err := Parse([]string{"-q", "click", "e7"}, Options{}); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > most {
		t.Errorf("parsing a click allocates %.0f times; the limit is %d", allocations, most)
	}
}
