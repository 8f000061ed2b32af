package forms

import (
	"testing"
	"time"
)

func TestSpellsKnowsADateInAnyFormat(t *testing.T) {
	date := time.Date(2031, time.March, 9, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]bool{
		"2031-03-09": true, "03/09/31": true, "9. März 2031": true, "Sun, Mar 9": true, "2031年3月9日": true,
		"": false, "2031-03-10": false, "2031-04-09": false, "2030-03-09": false, "Apr 9, 2031": false,
	} {
		if spells(text, date) != want {
			t.Errorf("spells(%q) is not %v", text, want)
		}
	}
}
