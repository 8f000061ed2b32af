package numfmt

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	lastDay       = 2_958_465 // 9999-12-31
)

// unit is the letter of a code for a part of a date, such as h for hh and [h], or else 0.
func (t token) unit() byte {
	if letters := strings.Trim(t.code, "[]"); letters != "" && strings.Trim(letters, "ymdhs") == "" {
		return letters[0]
	}
	return 0
}

func (s section) isDate() bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return t.unit() != 0 || strings.HasPrefix(t.code, "aaa") })
}

// needsLocale reports a date that takes the reader's settings, another calendar, or names that are not English.
func (s section) needsLocale() bool {
	const languageBits, english, longDate, longTime, lastGregorian = 0x3ff, 9, 0xf800, 0xf400, 2
	isEnglish := s.locale == "" || strings.HasPrefix(s.locale, "en")
	if id, err := strconv.ParseUint(s.locale, 16, 32); err == nil {
		if uint16(id) == longDate || uint16(id) == longTime || uint8(id>>16) > lastGregorian {
			return true
		}
		isEnglish = id&languageBits == english
	}
	return strings.HasPrefix(s.locale, "x-sys") || strings.Contains(s.locale, ",") || s.has("e", "g", "b", "aaa", "aaaa", "上午/下午") ||
		(!isEnglish && s.has("mmm", "mmmm", "mmmmm", "ddd", "dddd"))
}

// epoch is day 0. Spreadsheets count a 29 February 1900, so their dates before it are a day off.
func epoch(days float64, from1904 bool) time.Time {
	switch {
	case from1904:
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < 60:
		return time.Date(1899, 12, 31, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}

// Days is the number that stands for a moment since March 1900.
func Days(moment time.Time) float64 {
	return float64(moment.UnixMilli()-epoch(lastDay, false).UnixMilli()) / (1000 * secondsPerDay)
}

func (s section) date(days float64, from1904 bool) (string, bool) {
	if days < 0 || days >= lastDay+1 {
		return "", false
	}
	step := 1000.0 // in milliseconds: the least that is shown
	for _, t := range s.tokens {
		if t.code == "0" && step > 1 {
			step /= 10
		}
	}
	elapsed := int64(math.Round(days*secondsPerDay*1000/step) * step)
	moment := time.UnixMilli(epoch(days, from1904).UnixMilli() + elapsed).UTC()
	switch {
	case !s.needsLocale():
	case days < 1:
		return moment.Format(time.TimeOnly), true
	default:
		return strings.TrimSuffix(moment.Format(time.DateTime), " 00:00:00"), true
	}
	var out strings.Builder
	millis := moment.Format(".000")[1:]
	for i, t := range s.tokens {
		if t.code == "0" && millis != "" {
			out.WriteByte(millis[0])
			millis = millis[1:]
		} else {
			out.WriteString(s.datePart(i, moment, elapsed/1000))
		}
	}
	return strings.TrimSpace(out.String()), true
}

func (s section) datePart(i int, moment time.Time, elapsedSeconds int64) string {
	t := s.tokens[i]
	width := len(strings.Trim(t.code, "[]"))
	padded := func(number int) string { return fmt.Sprintf("%0*d", min(width, 2), number) }
	switch unit := t.unit(); {
	case t.code == "am/pm":
		return moment.Format("PM")
	case t.code == "a/p":
		return strings.Split(t.literal, "/")[moment.Hour()/12]
	case unit == 0:
		return t.literal
	case t.code[0] == '[':
		return padded(int(elapsedSeconds / map[byte]int64{'h': 3600, 'm': 60, 's': 1}[unit]))
	case unit == 'y' && width <= 2:
		return moment.Format("06")
	case unit == 'y':
		return moment.Format("2006")
	case unit == 'd':
		return moment.Format([]string{"2", "02", "Mon", "Monday"}[min(width, 4)-1])
	case unit == 'h' && s.has("am/pm", "a/p"):
		return padded((moment.Hour()+11)%12 + 1)
	case unit == 'h':
		return padded(moment.Hour())
	case unit == 's':
		return padded(moment.Second())
	case width <= 2 && (s.unitBeside(i, -1) == 'h' || s.unitBeside(i, 1) == 's'):
		return padded(moment.Minute())
	case width == 5:
		return moment.Month().String()[:1]
	}
	return moment.Format([]string{"1", "01", "Jan", "January"}[min(width, 4)-1])
}

// unitBeside tells minutes, which follow hours or come before seconds, from months.
func (s section) unitBeside(i, direction int) byte {
	for i += direction; i >= 0 && i < len(s.tokens); i += direction {
		if unit := s.tokens[i].unit(); unit != 0 {
			return unit
		}
	}
	return 0
}
