// Package tools is the verbs for the tools that a page offers through WebMCP.
package tools

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the last of the table's rows under "Forms".
var Verbs = []verb.Verb{
	{Name: "tools list", Summary: "List the tools that the page offers through WebMCP", Example: "tools list", New: verb.Of[listCommand], Answers: true},
	{Name: "tools call", Summary: "Call one of the page's tools, and print its answer", Example: "tools call add-todo --arg text=Milk", New: verb.Of[callCommand], Acts: true, Traits: playbooks.Returns},
}
