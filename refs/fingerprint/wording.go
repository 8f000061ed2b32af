package fingerprint

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Each line is one action, in its usual wordings. Two names with different actions are never the same control.
const actions = `save, apply, update, store
submit, send, post
signin, sign in, log in, login, log on, sign on
signout, sign out, log out, logout, log off
register, sign up, signup, join
delete, remove, trash, erase
cancel, discard, abort, never mind
close, dismiss
add, create, new
edit, change, modify
next, continue, proceed
back, previous, prev
search, find, look up
confirm, ok, okay, yes
accept, agree, allow, approve
reject, decline, deny, refuse
buy, purchase
checkout, check out
select, choose, pick
open, view, show, see
hide, collapse
download, export
upload, attach, import
reset, clear, revert
copy, duplicate, clone
enable, turn on, activate
disable, turn off, deactivate
start, begin
stop, end
pay
publish
archive
restore
share
print
preview
subscribe
unsubscribe
refund
block, revoke, ban`

// Each line is one thing, in its usual wordings.
const things = `email, e mail, mail
phone, telephone, tel
cart, basket, bag
settings, preferences, options
zip, postcode, postal code, post code, zip code
surname, last name, family name
forename, first name, given name
username, user name
quantity, qty
company, organisation, organization
city, town
comment, comments, note, notes, remarks
help, support`

const (
	// fillers add nothing to a name.
	fillers = "a an the my your our this it me to please now here changes details info information required optional enter"
	// undoings are the actions that no other name turns into.
	undoings = "delete cancel reject disable reset stop block signout unsubscribe refund archive hide close"
	// qualifiers turn a control into its sibling: Save draft is not Save, and Confirm password is not Password.
	qualifiers = "all not no don never without undo draft later template other another everything selected forever permanently " +
		"again repeat retype old current backup alternate secondary and more less only with"
)

type meaning struct {
	word   string
	action bool
}

var lexicon = sync.OnceValue(func() map[string]meaning {
	meanings := map[string]meaning{}
	for _, list := range []string{actions, things} {
		for line := range strings.SplitSeq(list, "\n") {
			wordings := strings.Split(line, ", ")
			for _, wording := range wordings {
				meanings[wording] = meaning{wordings[0], list == actions}
			}
		}
	}
	return meanings
})

func split(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// sameWords ignores letter case and punctuation, unless there is nothing else, as in + and -.
func sameWords(one, other string) bool {
	words := split(one)
	return one == other || (len(words) > 0 && slices.Equal(words, split(other)))
}

func listed(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// gist is a name's words, each in its first wording, without fillers.
func gist(text string) []string {
	var kept []string
	for words := split(withoutCount(text)); len(words) > 0; words = words[1:] {
		word := words[0]
		if len(words) > 1 && lexicon()[word+" "+words[1]].word != "" {
			word, words = word+" "+words[1], words[1:]
		}
		if known, ok := lexicon()[word]; ok {
			word = known.word
		}
		last := strings.Join(kept[max(len(kept)-1, 0):], "")
		spelledOut := (word == "address" && last == "email") || (word == "number" && last == "phone")
		// A lone letter that ends a name is its label, as in Plan A.
		filler := listed(fillers, word) && (len(word) > 1 || len(words) > 1)
		if !filler && !spelledOut {
			kept = append(kept, word)
		}
	}
	return kept
}

// withoutCount drops the number of Inbox (3).
func withoutCount(text string) string {
	if before, count, found := strings.Cut(text, " ("); found && strings.Trim(count, "0123456789") == ")" {
		return before
	}
	return text
}

// likeness is how two names compare, from least to most alike.
type likeness int

const (
	opposed likeness = iota // they name different actions, or one is a qualified form of the other
	unrelated
	renumbered // they differ in numbers alone
	extended   // one has all the words of the other, and more
	reworded
	identical
)

// compareNames takes the words of context as given: in the section Profile, Save profile says no more than Save.
func compareNames(then, now, context string) likeness {
	if sameWords(then, now) {
		return identical
	}
	before, after := gist(then), gist(now)
	lost, gained := without(before, after), without(after, before)
	if len(lost) == 0 && len(before) > 0 && !slices.ContainsFunc(before, isAction) {
		// View logs says no more than Logs.
		gained, after = without(gained, []string{"open"}), without(after, []string{"open"})
	}
	differing := slices.Concat(lost, gained)
	switch {
	case slices.ContainsFunc(gained, isAction) && slices.ContainsFunc(before, isAction),
		slices.ContainsFunc(gained, func(word string) bool { return listed(undoings, word) }),
		negates(before, after), negates(after, before):
		return opposed
	case len(lost) == len(before):
		return unrelated
	case slices.ContainsFunc(differing, func(word string) bool { return listed(qualifiers, word) }):
		return opposed
	case slices.Contains(differing, "as") && slices.ContainsFunc(before, isAction):
		return opposed
	case slices.ContainsFunc(differing, isAction):
		return unrelated
	case len(differing) == 0 && slices.Equal(before, after):
		return reworded
	case len(differing) == 0:
		return unrelated // Euros to dollars is not Dollars to euros.
	case !slices.ContainsFunc(differing, func(word string) bool { return !strings.ContainsFunc(word, unicode.IsDigit) }):
		return renumbered
	case len(lost) > 0 && len(gained) > 0:
		return unrelated
	case len(without(differing, gist(context))) == 0:
		return reworded
	}
	return extended
}

func isAction(word string) bool { return lexicon()[word].action }

func negates(words, others []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(others, "un"+word) })
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}
