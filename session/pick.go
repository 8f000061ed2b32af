package session

import (
	"fmt"
	"slices"
	"strings"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
)

const maxTabsListed = 10

func pick(tabs []cdp.Target, choice Choice) (cdp.Target, error) {
	wanted := "an id that starts with " + quote.Text(choice.Target)
	if choice.Target == "" {
		wanted = quote.Text(choice.Match) + " in its URL or title"
	}
	matches := choice.among(tabs)
	switch {
	case len(matches) == 0:
		return cdp.Target{}, fault.New("no_tab", "no tab has %s", wanted).WithHint("tabwire list")
	case len(matches) > 1 && !choice.First:
		var list strings.Builder
		for _, each := range matches[:min(len(matches), maxTabsListed)] {
			if choice.Hides != nil && choice.Hides(each.URL) {
				each.Title, each.URL = "", origin.Of(each.URL)
			}
			fmt.Fprintf(&list, "\n  %s", Describe(each))
		}
		return cdp.Target{}, fault.New("ambiguous_tab", "%d tabs have %s:%s", len(matches), wanted, &list).
			WithHint("pick one with -t ID, or add --first")
	}
	return matches[0], nil
}

// among lists the tabs that match. If the text names a host and some are on it, it lists only those.
func (c Choice) among(tabs []cdp.Target) []cdp.Target {
	matches := slices.DeleteFunc(slices.Clone(tabs), func(each cdp.Target) bool { return !c.matches(each) })
	host := ParseHostPattern(c.Match)
	if onHost := slices.DeleteFunc(slices.Clone(matches), func(each cdp.Target) bool { return !host.Matches(each.URL) }); len(onHost) > 0 {
		return onHost
	}
	return matches
}

func (c Choice) matches(each cdp.Target) bool {
	if c.Target != "" {
		return strings.HasPrefix(strings.ToLower(each.ID), strings.ToLower(c.Target))
	}
	return strings.Contains(strings.ToLower(each.URL+"\n"+each.Title), strings.ToLower(c.Match))
}

// Describe is a tab on one line: the start of its id, its title and its URL.
func Describe(each cdp.Target) string {
	return ShortID(each.ID) + " " + quote.Text(quote.Clip(each.Title, 80)) + " " + quote.Line(quote.Clip(each.URL, 200))
}

// ShortID is the start of a tab's id, which is plenty for -t.
func ShortID(id string) string { return quote.Line(id[:min(len(id), 8)]) }
