// Package inspect is the verbs that say what is wrong with a page, and why it looks as it does.
package inspect

import "tabwire/commands/verb"

// Verbs are the table's rows under "Debug".
var Verbs = []verb.Verb{
	{Name: "audit", Summary: "List what is wrong with the page: errors, layout, speed and accessibility", Example: "audit --only exception,overflow", New: verb.Of[auditCommand], Answers: true},
	{Name: "styles", Summary: "Show an element's box and computed styles, each with the rule, file and line that won", Example: "styles .price color font-size", New: verb.Of[stylesCommand], Answers: true},
}
