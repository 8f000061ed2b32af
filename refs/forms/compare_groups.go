package forms

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"
)

const (
	// spacing only helps the eye. An underscore is a place that a mask has yet to fill.
	spacing    = " ()_"
	separators = spacing + "-./:,"
	// Shorter than this, marks make a fraction, a score or a range.
	shortestCode = 6
)

// grouped is a value's characters, and the places among them where it has separators.
type grouped struct {
	characters string
	breaks     []int // with any separator
	marks      []int // with one that is no mere spacing
}

func readGroups(text string) (g grouped) {
	var characters strings.Builder
	note := func(places []int) []int {
		if at := characters.Len(); at > 0 && !slices.Contains(places[max(len(places)-1, 0):], at) {
			return append(places, at)
		}
		return places
	}
	for i, r := range strings.TrimRight(text, separators) {
		switch isSign := r == '-' && i == 0; {
		case isSign || !strings.ContainsRune(separators, r):
			characters.WriteRune(unicode.ToLower(r))
		case strings.ContainsRune(spacing, r):
			g.breaks = note(g.breaks)
		default:
			g.breaks, g.marks = note(g.breaks), note(g.marks)
		}
	}
	g.characters = characters.String()
	return g
}

func (g grouped) parts() (parts []string) {
	start := 0
	for _, end := range append(slices.Clip(g.breaks), len(g.characters)) {
		parts, start = append(parts, g.characters[start:end]), end
	}
	return parts
}

// sameGroups compares a phone number, a code, an address or the like. Where its parts are values of their own, each
// must stay. Otherwise separators may come or go, but not move.
func sameGroups(wanted, got string) bool {
	want := readGroups(wanted)
	return slices.ContainsFunc(undecorated(wanted, got), func(bare string) bool {
		have := readGroups(bare)
		if len(want.breaks) > 0 && partsAreValues(wanted, want) {
			return samePadded(wanted, want.parts(), have.parts()) && !changesKind(wanted, bare)
		}
		return want.characters == have.characters && (subset(want.marks, have.breaks) || subset(have.marks, want.breaks))
	})
}

// undecorated lists what got is with and without a dialling code, a currency or a unit that the page has added.
func undecorated(wanted, got string) []string {
	forms := []string{got}
	if strings.ContainsFunc(wanted, func(r rune) bool { return !unicode.IsDigit(r) && !strings.ContainsRune(separators, r) }) {
		return forms
	}
	if rest, international := strings.CutPrefix(got, "+"); international {
		return append(forms, rest, rest[len(diallingCode(got)):])
	}
	q, found := splitQuantity(got)
	midnight := strings.HasPrefix(q.digits, "12:") && significant(q.after) == "am"
	if found && !q.negative && !midnight && isUnit(q.before, q.after) {
		forms = append(forms, q.digits)
	}
	return forms
}

// partsAreValues tells a date, a time, an IP address, a version, a fraction or a list from a long number or code.
func partsAreValues(text string, g grouped) bool {
	if isIPAddress(text) || strings.Contains(text, ",") {
		return true
	}
	parts := g.parts()
	isShort := len(g.marks) > 0 && len(g.characters) < shortestCode
	isTime := strings.Contains(text, ":") && len(parts) <= 4
	hasLoneDigit := strings.ContainsAny(text, "./") && slices.ContainsFunc(parts, func(part string) bool { return len(part) == 1 })
	return isShort || isTime || hasLoneDigit || isNumericDate(text) || startsWithDate(text)
}

func isIPAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

func startsWithDate(text string) bool {
	date, _, more := strings.Cut(strings.Replace(text, "T", " ", 1), " ")
	return more && isNumericDate(date)
}

// samePadded allows a date or a time the zeros that fill its parts to two digits. In an address they would be octal.
func samePadded(wanted string, want, have []string) bool {
	pads := !isIPAddress(wanted) && (strings.ContainsAny(wanted, "/:") || isNumericDate(wanted) || startsWithDate(wanted))
	return slices.EqualFunc(want, have, func(one, other string) bool {
		return one == other || (pads && min(len(one), len(other)) == 1 && (one == "0"+other || other == "0"+one))
	})
}

// changesKind reports a fraction or a range that became a time, or the reverse.
func changesKind(wanted, got string) bool {
	return strings.Contains(got, ":") != strings.Contains(wanted, ":") || strings.Contains(got, ",") != strings.Contains(wanted, ",")
}

func subset(some, all []int) bool {
	return !slices.ContainsFunc(some, func(place int) bool {
		_, found := slices.BinarySearch(all, place)
		return !found
	})
}

// diallingCode is the 44 of "+44 20 7946 0000".
func diallingCode(text string) string {
	rest, found := strings.CutPrefix(text, "+")
	if end := strings.IndexFunc(rest+" ", func(r rune) bool { return !unicode.IsDigit(r) }); found && end <= 3 {
		return rest[:end]
	}
	return ""
}
