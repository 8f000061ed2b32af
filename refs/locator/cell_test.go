package locator

import (
	"fmt"
	"testing"
)

func TestCell(t *testing.T) {
	word := func(step *Step) string {
		if step == nil {
			return "-"
		}
		return fmt.Sprintf("%q#%d", step.Value, step.Number)
	}
	for source, want := range map[string]string{
		`row=Ada >> col=Status`:                `false "Ada"#0 "Status"#0 0`,
		`COLUMN=#2 >> row=#3`:                  `false ""#3 ""#2 0`,
		`row=12`:                               `false "12"#12 - 0`,
		`row="12"`:                             `false "12"#0 - 0`,
		`row=007`:                              `false "007"#0 - 0`,
		`row="a col=b"`:                        `false "a col=b"#0 - 0`,
		`#orders >> col=Week 7 >> role=button`: `true - "Week 7"#0 1`,
		`row=#0`:                               "refused",
		`row=Ada col=Status`:                   "refused",
		`row=a >> row=b`:                       "refused",
		`row=a >> td >> col=b`:                 "refused",
		`cell=B3`:                              "refused",
	} {
		got := "refused"
		if parsed, err := Parse(source); err == nil {
			cell, _ := parsed.Cell()
			got = fmt.Sprint(cell.Scope != nil, " ", word(cell.Row), " ", word(cell.Column), " ", len(cell.Rest))
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
}
