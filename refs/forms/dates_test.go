package forms

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestSpellsKnowsADateInAnyFormat(t *testing.T) {
	date := time.Date(2031, time.March, 9, 0, 0, 0, 0, time.UTC)
	for want, texts := range map[string][]string{
		"only": {
			"2031-03-09", "9. März 2031", "Sun, Mar 9", "2031年3月9日", "3月9日", "20310309", "2031-03-09T00:00:00.000Z", "March 9th, 2031 12:00 AM", "٩ مارس ٢٠٣١",
			"9 มี.ค. 2574", "令和13年3月9日", "2031-03-09 to 2031-03-12", "Mar 1 – Mar 9, 2031", "09-Mar-31",
		},
		"or another": {"03/09/31", "03/09/2031", "9.3.2031", "9/3", "9 Quux 2031", "03/09/2031 - 03/12/2031"},
		"not":        {"", "9", "2031-09-03", "2031年9月3日", "9月3日", "2031-03-10", "2031-04-09", "2030-03-09", "Apr 9, 2031", "9 avril 2031", "mar, 9 abr 2031", "Mar 3, 2009", "31/03/2009"},
	} {
		for _, text := range texts {
			if spells(text, date) != (want != "not") || spellsOnly(text, date) != (want == "only") {
				t.Errorf("%q reads as %v, want %s", text, readDates(text), want)
			}
		}
	}
}

func TestSpellsOnlyIsNeverTrueOfAnotherDay(t *testing.T) {
	day := rapid.Custom(func(t *rapid.T) time.Time {
		return time.Date(rapid.IntRange(2011, 2013).Draw(t, "year"), time.Month(rapid.IntRange(10, 12).Draw(t, "month")), rapid.IntRange(10, 13).Draw(t, "day"), 0, 0, 0, 0, time.UTC)
	})
	layouts := rapid.SampledFrom([]string{time.DateOnly, "01/02/2006", "2.1.2006", "02/01/06", "06/01/02", "Jan 2, 2006", "Monday, 2 January 2006", "20060102"})
	rapid.Check(t, func(t *rapid.T) {
		shown, asked := day.Draw(t, "shown"), day.Draw(t, "asked")
		text := shown.Format(layouts.Draw(t, "layout"))
		if !spells(text, shown) || (spellsOnly(text, asked) && !asked.Equal(shown)) {
			t.Fatalf("%q reads as %v", text, readDates(text))
		}
	})
}
