package forms

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// month counts from January of year 0.
type month int

func monthOf(date time.Time) month { return month(date.Year()*12 + int(date.Month()) - 1) }

func (m month) String() string { return time.Month(m%12+1).String() + " " + strconv.Itoa(int(m/12)) }

func (m month) distance(to month) month { return max(m-to, to-m) }

func parseDate(value string) (time.Time, bool) {
	date, err := time.Parse(time.DateOnly, value)
	return date, err == nil
}

// spells reports whether text could be the date in some format: it has the day, and nothing against the month or year.
func spells(text string, date time.Time) bool {
	var numbers []int
	for _, digits := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(digits)
		numbers = append(numbers, number)
	}
	take := func(wanted int) bool {
		index := slices.Index(numbers, wanted)
		if index >= 0 {
			numbers = slices.Delete(numbers, index, index+1)
		}
		return index >= 0
	}
	if !take(date.Day()) {
		return false
	}
	hasMonth := take(int(date.Month())) || namesMonth(text, date.Month())
	return hasMonth && (take(date.Year()) || take(date.Year()%100) || len(numbers) == 0)
}

// namesMonth gives words in another language than English the benefit of the doubt.
func namesMonth(text string, wanted time.Month) bool {
	named := false
	for each := time.January; each <= time.December; each++ {
		if strings.Contains(text, each.String()[:3]) {
			if named = true; each == wanted {
				return true
			}
		}
	}
	return !named && strings.ContainsFunc(text, unicode.IsLetter)
}
