package forms

import (
	"testing"
	"time"

	"tabwire/e2e/harness"
)

// The browser's own formats are the judge of months.txt and magnitudes.txt.
const formatsScript = `"ar-EG bg bn ca cs da de de-CH el en en-GB en-IN es fa fi fr he hi hr hu id it ja ko ms nb nl pl pt pt-PT ro ru sk sv th tr uk vi zh zh-TW".split(" ").map((language) => ({
	language,
	amounts: [{}, {style: "currency", currency: "EUR"}, {style: "unit", unit: "kilogram"}].map((how) => new Intl.NumberFormat(language, how).format(-1234567.5)),
	scaled: ["short", "long"].flatMap((compactDisplay) => [5e6, 5e9].map((n) => new Intl.NumberFormat(language, {notation: "compact", compactDisplay}).formatToParts(n)))
		.map((parts) => ({digits: parts.find((part) => part.type === "integer").value, text: parts.map((part) => part.value).join("")})),
	months: Array.from({length: 12}, (_, month) => ["medium", "long", "full"].map((dateStyle) => new Intl.DateTimeFormat(language, {dateStyle, calendar: "gregory"}).format(new Date(2031, month, 25)))),
}))`

func TestComparisonKnowsTheBrowsersFormats(t *testing.T) {
	t.Cleanup(harness.Shutdown)
	for _, formats := range harness.Headless(t).Tabs(t)[0].Eval(t, formatsScript).Array() {
		language := formats.Get("language").Str
		for _, amount := range formats.Get("amounts").Array() {
			if english.judge("-1234567.5", amount.Str) == lost || english.judge("1234567.5", amount.Str) != lost {
				t.Errorf("%s: %q is misread", language, amount.Str)
			}
		}
		for _, scaled := range formats.Get("scaled").Array() {
			if english.judge(scaled.Get("digits").Str, scaled.Get("text").Str) != lost {
				t.Errorf("%s: %s passes", language, scaled)
			}
		}
		for i, texts := range formats.Get("months").Array() {
			date := time.Date(2031, time.Month(i+1), 25, 0, 0, 0, 0, time.UTC)
			for _, text := range texts.Array() {
				if !spells(text.Str, date) || spells(text.Str, date.AddDate(0, 6, 0)) || spells(text.Str, date.AddDate(0, -6, 0)) {
					t.Errorf("%s: %q reads as %v", language, text.Str, readDates(text.Str))
				}
			}
		}
	}
}
