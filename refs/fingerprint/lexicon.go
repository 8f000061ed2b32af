package fingerprint

import (
	"strings"
	"sync"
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

func isAction(word string) bool { return lexicon()[word].action }

func listed(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }
