package playbooks

import (
	"strings"

	"tabwire/refs/locator"
)

// Traits are what recording and replaying need to know of a verb. Its row in the verb table declares them, so that
// no other code goes by its name.
type Traits uint

const (
	// NotAStep runs command lines, where a value could become a flag, or has a control action in its place.
	NotAStep Traits = 1 << iota
	// Repeatable acts, but only moves about or changes the browser, so running it again does nothing to a site.
	Repeatable
	// Returns has a value that is a task's output, though it acts.
	Returns
	// Opens takes the tab to the page at its url, wherever it was.
	Opens
	// Reloads leads to the same page, so what that shows is no result of it.
	Reloads
	// Rebinds puts the session on another tab.
	Rebinds
	// Clicks presses an element, which may submit.
	Clicks
	// PressesKey presses the one key or chord in its key.
	PressesKey
	// Types sends its value key by key, so that a tab moves on and a line break submits.
	Types
	// Scrolls moves its element, whose text is expected to change.
	Scrolls
	// Checks looks for a condition: its selector, text, url or js.
	Checks
	// Waits gives the page time, and takes a length of time in place of a selector.
	Waits
	// ArmsDialog gives the answer to a dialog that a later action opens.
	ArmsDialog
	// Stores keeps its value under the name in its first key.
	Stores
	// SavesFile writes a file, which it names itself without out.
	SavesFile
	// TakesSitePath looks for a url's bare path on the tab's site. To other verbs that is a local file.
	TakesSitePath
)

// Has reports whether any of these traits is there.
func (t Traits) Has(traits Traits) bool { return t&traits != 0 }

// IsPause reports whether the argument of a verb that Waits is a length of time. No target but a point starts with a digit.
func IsPause(argument string) bool {
	_, isPoint := locator.ParsePoint(argument)
	return !isPoint && strings.IndexAny(argument, "0123456789") == 0
}
