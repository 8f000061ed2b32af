// Package look is the verbs that show what a page holds: as a view, text, rows or a picture.
package look

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the table's rows under "Look".
var Verbs = []verb.Verb{
	{Name: "snapshot", Summary: "Show the page's controls with refs, and the text around them", Example: "snapshot --find 'Sign in'", New: verb.Of[snapshotCommand]},
	{Name: "status", Summary: "Print the tab's title and URL", Example: "status", New: verb.Of[statusCommand]},
	{Name: "eval", Summary: "Run JavaScript in the page, and print its value", Example: "eval 'document.links.length'", New: verb.Of[evalCommand], Answers: true, Clock: verb.LongClock, Acts: true, Traits: playbooks.Returns},
}

// ReadVerbs are the table's rows under "Read".
var ReadVerbs = []verb.Verb{
	{Name: "read", Aliases: []string{"text"}, Summary: "Print the visible text of the page or an element", Example: "read --main --markdown", New: verb.Of[readCommand], Answers: true},
	{Name: "extract", Summary: "Print repeated rows or a table as JSON or CSV, over several pages", Example: "extract .result --field title=h3 --field url=a@href --pages 3", New: verb.Of[extractCommand], Answers: true, Clock: verb.OwnClock},
	{Name: "next", Summary: "Go to the next page of a list or document", Example: "next", New: verb.Of[nextCommand], Acts: true, Traits: playbooks.Repeatable},
	{Name: "dismiss", Summary: "Close a modal, or decline a cookie banner", Example: "dismiss", New: verb.Of[dismissCommand], Acts: true, Traits: playbooks.Repeatable},
	{Name: "screenshot", Summary: "Save a picture of the viewport, the page or an element, or compare it with one", Example: "screenshot --full --out page.png", New: verb.Of[screenshotCommand], Traits: playbooks.SavesFile},
}
