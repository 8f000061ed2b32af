package credential

import (
	"encoding/json"
	"slices"
	"strings"
)

const longestName = 100

// inJSON finds values by their keys. It starts afresh at each key, so it also reads JSON that is cut short, or that
// lies inside a page, a stream of events or another document's string.
func inJSON(text string, place Place, depth int) (found []Match) {
	judged := map[string]bool{}
	isCredential := func(name string) bool {
		if _, known := judged[name]; !known {
			judged[name] = ByName(unquoted(name), place) != ""
		}
		return judged[name]
	}
	// owner is what the object at hand is called: by the key that opened it, or by its own name.
	owner, previous := "", 0
	for colon := range len(text) {
		if text[colon] != ':' {
			continue
		}
		key, escapes := keyBefore(text[:colon])
		if key == "" {
			continue
		}
		if strings.Contains(text[previous:colon], "}") {
			owner = ""
		}
		previous = colon
		start := colon + 1 + span(text[colon+1:], isSpace)
		values := scalarsAt(text, start, escapes)
		switch {
		case strings.HasPrefix(text[start:], "{"):
			owner = key
		case (key == "name" || key == "key") && len(values) == 1 && values[0].End-values[0].Start <= longestName:
			owner = text[values[0].Start:values[0].End]
		}
		if key == "value" {
			key = owner
		} else if slices.Contains([]string{"number", "id"}, key) {
			key = owner + " " + key
		}
		for _, value := range values {
			if isCredential(key) {
				found = append(found, Match{value.Start, value.End, key})
			} else {
				found = append(found, shifted(inString(text[value.Start:value.End], depth), value.Start)...)
			}
		}
	}
	return found
}

// inString searches a string that is an address or a form. One with escapes is a credential as a whole, or not at all.
func inString(text string, depth int) []Match {
	if !strings.Contains(text, "=") || strings.ContainsAny(text, ` "`) {
		return nil
	}
	plain := unquoted(text)
	found := Merge(inURL(plain, InData, depth), inForm(plain, InData, depth))
	if len(found) > 0 && plain != text {
		return []Match{{0, len(text), found[0].Name}}
	}
	return found
}

// unquoted leaves a text that is no valid string as it is.
func unquoted(text string) string {
	if strings.Contains(text, `\`) {
		_ = json.Unmarshal([]byte(`"`+text+`"`), &text)
	}
	return text
}

// keyBefore returns the quoted name that text ends with, and how many backslashes its quotes have.
func keyBefore(text string) (key string, escapes int) {
	text, quoted := strings.CutSuffix(strings.TrimRight(text, " \t"), `"`)
	if !quoted {
		return "", 0
	}
	bare := strings.TrimRight(text, `\`)
	window := bare[max(len(bare)-longestName, 0):]
	if opening := strings.LastIndexByte(window, '"'); opening >= 0 {
		key = window[opening+1:]
	}
	return key, len(text) - len(bare)
}

// scalarsAt returns the string or number at a position, or those that a list there starts with.
func scalarsAt(text string, at, escapes int) (values []Match) {
	quote := strings.Repeat(`\`, escapes) + `"`
	isList := strings.HasPrefix(text[at:], "[")
	if isList {
		at++
	}
	for {
		at += span(text[at:], isSpace)
		var value Match
		switch {
		case strings.HasPrefix(text[at:], quote):
			value.Start = at + len(quote)
			value.End = value.Start + stringLength(text[value.Start:], escapes)
			at = min(value.End+len(quote), len(text))
		case at < len(text) && isDigit(text[at]):
			value.Start = at
			at += span(text[at:], isInNumber)
			value.End = at
		default:
			return values
		}
		values = append(values, value)
		if at += span(text[at:], isSpace); !isList || !strings.HasPrefix(text[at:], ",") {
			return values
		}
		at++
	}
}

// stringLength measures up to the closing quote, or the end of the line. Each level of quoting doubles the backslashes.
func stringLength(text string, escapes int) int {
	backslashes := 0
	for at := range len(text) {
		switch {
		case text[at] == '\n':
			return at
		case text[at] == '"' && backslashes%(2*escapes+2) <= escapes:
			return at - backslashes%(2*escapes+2)
		case text[at] == '\\':
			backslashes++
		default:
			backslashes = 0
		}
	}
	return len(text)
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }

func isInNumber(b byte) bool { return isDigit(b) || strings.IndexByte(".eE+-", b) >= 0 }
