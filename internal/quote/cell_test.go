package quote

import "testing"

func TestFormulasAreInert(t *testing.T) {
	for value, want := range map[string]string{
		"=1+1": "'=1+1", "a; @A1": "a;' @A1", "-1+cmd": "'-1+cmd", "a\t=1": "a\t'=1", `a;"=1`: `a;'"=1`, "＝1": "'＝1",
		"-5.20": "-5.20", "+3%": "+3%", "a=b": "a=b", "-": "-",
	} {
		if got := Cell(value); got != want {
			t.Errorf("Cell(%q) = %q, want %q", value, got, want)
		}
	}
}
