// Package browser is the verbs that manage tabs, bookmarks and the browser itself.
package browser

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the first of the table's rows under "Browser and help".
var Verbs = []verb.Verb{
	{Name: "launch", Summary: "Start the profile's browser; goto does so on demand", Example: "launch --headed", New: verb.Of[launchCommand], Clock: verb.LongClock},
	{Name: "quit", Summary: "Close the profile's browser, which keeps its cookies; unsaved work needs --dialog accept", Example: "quit", New: verb.Of[quitCommand], Clock: verb.LongClock},
	{Name: "share", Summary: "Offer tabs of your own browser to commands, for one press of Allow, until Ctrl-C", Example: "share -m example.com --read-only", New: verb.Of[shareCommand], Clock: verb.OwnClock, Traits: playbooks.NotAStep},
	{Name: "doctor", Summary: "Check the browser, tabs, sessions and files, and give a fix for each finding", Example: "doctor", New: verb.Of[doctorCommand]},
	{Name: "devtools", Summary: "Print the URL of the tab's inspector", Example: "devtools", New: verb.Of[devtoolsCommand]},
}

// TabVerbs are the table's rows under "Tabs".
var TabVerbs = []verb.Verb{
	{Name: "list", Summary: "List the tabs, with the sessions on them", Example: "list --frames", New: verb.Of[listCommand]},
	{Name: "new", Summary: "Open a tab, and move the session to it", Example: "-s shop new example.com --isolated", New: verb.Of[newCommand], Clock: verb.LongClock, Acts: true, Traits: playbooks.Opens | playbooks.Rebinds | playbooks.Repeatable},
	{Name: "bind", Summary: "Put a session on the tab that -m or -t picks", Example: "-s mail -m Inbox bind", New: verb.Of[bindCommand], Bare: true, Traits: playbooks.Rebinds},
	{Name: "close", Summary: "Forget the session and its action log; the tab stays unless --tab", Example: "close --tab", New: verb.Of[closeCommand], Bare: true, Closes: true},
	{Name: "show", Summary: "Raise the tab in front of the others", Example: "show", New: verb.Of[showCommand], Bare: true},
}
