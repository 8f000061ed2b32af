// Package navigate is the verbs that take a tab to another page.
package navigate

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the table's rows under "Go".
var Verbs = []verb.Verb{
	{Name: "goto", Aliases: []string{"navigate", "open"}, Summary: "Open a URL or a file, and show the page", Example: "goto example.com", New: verb.Of[gotoCommand], Clock: verb.OwnClock, Acts: true, Leaves: true, Traits: playbooks.Opens},
	{Name: "back", Summary: "Go back one page", Example: "back", New: verb.Of[backCommand], Clock: verb.LongClock, Acts: true, Leaves: true},
	{Name: "forward", Summary: "Go forward one page", Example: "forward", New: verb.Of[forwardCommand], Clock: verb.LongClock, Acts: true, Leaves: true},
	{Name: "reload", Summary: "Load the page again", Example: "reload", New: verb.Of[reloadCommand], Clock: verb.LongClock, Acts: true, Traits: playbooks.Reloads | playbooks.Repeatable},
}
