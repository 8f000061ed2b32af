package forms

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// monthNames has a line for each month: its long and short names from Intl, in the languages of the tests.
//
//go:embed months.txt
var monthNames string

var datePatterns = sync.OnceValue(func() (patterns struct{ numeric, clock, between *regexp.Regexp }) {
	patterns.numeric = regexp.MustCompile(`^\d{1,4}(-\d\d?-|/\d\d?/|\. ?\d\d?\. ?)\d{1,4}\.?$`)
	patterns.clock = regexp.MustCompile(`\d\d?:\d\d(:\d\d(\.\d+)?)?(z| ?[+-]\d\d:?\d\d\b)?`)
	patterns.between = regexp.MustCompile(` - | to |[–—~→]`)
	return patterns
})

func parseDate(value string) (time.Time, bool) {
	date, err := time.Parse(time.DateOnly, value)
	return date, err == nil
}

// writtenDate is one way to read a date. Its year has as many digits as were written: none, two or four.
type writtenDate struct {
	year       string
	month, day int
}

func (w writtenDate) is(date time.Time) bool {
	return w.day == date.Day() && w.month == int(date.Month()) && strings.HasSuffix(date.Format("2006"), w.year)
}

// spells reports whether text, or one end of a range in it, can be read as the date.
func spells(text string, date time.Time) bool {
	return slices.ContainsFunc(readDates(text), func(readings []writtenDate) bool { return canBe(readings, date) })
}

// spellsOnly is spells for text that can be no other day. "03/09/2031" can, as can a month in an unknown language.
func spellsOnly(text string, date time.Time) bool {
	return slices.ContainsFunc(readDates(text), func(readings []writtenDate) bool { return len(readings) == 1 && canBe(readings, date) })
}

func canBe(readings []writtenDate, date time.Time) bool {
	return slices.ContainsFunc(readings, func(reading writtenDate) bool { return reading.is(date) })
}

func isNumericDate(text string) bool {
	return datePatterns().numeric.MatchString(text) && len(readDates(text)) > 0
}

// sameDate reports whether a date in numbers came back in another order, with a month's name or without separators.
// Neither side may leave a doubt about the day.
func (n notation) sameDate(wanted, got string) bool {
	if !isNumericDate(wanted) {
		return false
	}
	want, have := readDates(wanted), readDates(got)
	if got == onlyDigits(wanted) {
		return len(got) == len("20310309") || (len(got) == len("090331") && len(digitRuns(wanted)[2]) == 2)
	}
	if numbers := digitRuns(got); len(have) == 1 && len(have[0]) > 1 && len(numbers) == 3 && len(numbers[2]) == 4 && n.First != "" {
		if n.First == "month" {
			numbers[0], numbers[1] = numbers[1], numbers[0]
		}
		have[0] = withReading(nil, numbers[2], numbers[1], numbers[0])
	}
	return len(have) == 1 && len(digitRuns(got)) <= 3 && len(want[0]) == 1 && len(want[0][0].year) == 4 && slices.Equal(want[0], have[0])
}

// readDates returns the readings of each date in text.
func readDates(text string) (dates [][]writtenDate) {
	text = datePatterns().clock.ReplaceAllString(strings.ToLower(canonical(text)), " ")
	for _, part := range datePatterns().between.Split(text, -1) {
		numbers := digitRuns(part)
		if len(numbers) == 1 && len(numbers[0]) == len("20310309") {
			n := numbers[0]
			dates = append(dates, slices.Concat(inNumbers(n[:4], n[4:6], n[6:]), inNumbers(n[:2], n[2:4], n[4:])))
		}
		if year, found := strings.CutPrefix(part, "令和"); found && len(numbers) == 3 {
			const reiwaBegan = 2018
			numbers[0] = strconv.Itoa(reiwaBegan + digitsValue(digitRuns(year)[0]))
		}
		if len(numbers) < 3 {
			dates = append(dates, inWords(part, numbers))
		}
		for ; len(numbers) >= 3; numbers = numbers[3:] {
			dates = append(dates, inNumbers(numbers[0], numbers[1], numbers[2]))
		}
	}
	return slices.DeleteFunc(dates, func(readings []writtenDate) bool { return len(readings) == 0 })
}

// inNumbers reads the three orders that are in use. Nobody writes the day between the year and the month.
func inNumbers(first, second, third string) (readings []writtenDate) {
	readings = withReading(readings, first, second, third)
	readings = withReading(readings, third, second, first)
	return withReading(readings, third, first, second)
}

// inWords reads a date that has at most two numbers, as it names its month or has no year.
func inWords(text string, numbers []string) (readings []writtenDate) {
	if len(numbers) == 0 {
		return nil
	}
	day, year := numbers[0], strings.Join(numbers[1:], "")
	if len(day) > 2 {
		day, year = year, day
	}
	months := monthsNamed(text)
	switch {
	case len(months) > 0:
	case len(year) <= 2 && len(numbers) == 2:
		if readings = withReading(readings, "", day, year); strings.ContainsAny(text, "月월") {
			return readings
		}
		return withReading(readings, "", year, day)
	case len(year) > 2 && len(wordsIn(text)) > 0:
		months = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}
	}
	for _, each := range months {
		readings = withReading(readings, year, strconv.Itoa(each), day)
	}
	return readings
}

// monthsNamed may find several: "listopad" is October in Croatia and November in Poland.
func monthsNamed(text string) (months []int) {
	// Thai has a dot after each letter of a short name, Hebrew joins "in" to the name, and Persian "of".
	named := slices.Concat(wordsIn(text), wordsIn(strings.NewReplacer(".", "", " ב", " ", "\u0654", "").Replace(text)))
	find := func(skipped string) {
		for i, names := range strings.Split(monthNames, "\n") {
			if slices.ContainsFunc(named, func(word string) bool { return word != skipped && isListed(word, names) }) {
				months = append(months, i+1)
			}
		}
	}
	// This is Tuesday too, in several languages.
	if find("mar"); len(months) == 0 {
		find("")
	}
	return months
}

// withReading adds a reading if it is new, and a day that exists.
func withReading(readings []writtenDate, year, month, day string) []writtenDate {
	const buddhistFrom, buddhistLead, leapYear = 2400, 543, 2000
	if len(year) == 4 && digitsValue(year) >= buddhistFrom {
		year = strconv.Itoa(digitsValue(year) - buddhistLead)
	}
	reading, inYear := writtenDate{year, digitsValue(month), digitsValue(day)}, leapYear+digitsValue(year)
	date := time.Date(inYear, time.Month(reading.month), reading.day, 0, 0, 0, 0, time.UTC)
	wellFormed := len(month) <= 2 && len(day) <= 2 && len(year)%2 == 0 && len(year) <= 4
	if !wellFormed || date.Day() != reading.day || int(date.Month()) != reading.month || slices.Contains(readings, reading) {
		return readings
	}
	return append(readings, reading)
}

func digitsValue(digits string) int {
	value, _ := strconv.Atoi(digits) // too long a run is no part of a date, which its length shows
	return value
}
