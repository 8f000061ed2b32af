package credential

import "strings"

// A value without quotes needs this length, and a digit, to be told from the next word of a sentence.
const shortestBareValue = 8

// The group of labelled that has no quotes.
const bareValues = 3

var (
	label    = compiled(`([\pL\pN_-]+) ?[:=] ?|\bBearer `)
	labelled = compiled(`^(?:"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)'|(?:Bearer |Basic )?([^\s"'&,;(){}\[\]]+))`)
)

// InMessage finds the credentials in a log line or a socket's message, where they also follow a name without quotes.
func InMessage(text string) []Match {
	var found []Match
	done := 0
	for _, at := range label().FindAllStringSubmatchIndex(text, -1) {
		name := string(Token)
		if at[2] >= 0 {
			name = text[at[2]:at[3]]
		}
		if at[0] < done || ByName(name, InData) == "" {
			continue
		}
		groups := labelled().FindStringSubmatchIndex(text[at[1]:])
		for group := 1; 2*group < len(groups); group++ {
			if groups[2*group] < 0 {
				continue
			}
			match := Match{at[1] + groups[2*group], at[1] + groups[2*group+1], name}
			if done = match.End; group != bareValues || isNoWord(text[match.Start:match.End]) {
				found = append(found, match)
			}
		}
	}
	return Merge(InText(text), found)
}

func isNoWord(value string) bool {
	return len(value) >= shortestBareValue && strings.ContainsAny(value, "0123456789") && !strings.Contains(value, "://")
}

// MaskMessage hides what InMessage finds.
func MaskMessage(text string) string { return MaskBody(text, InMessage(text)) }
