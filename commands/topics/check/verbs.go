// Package check is the verbs that ask about elements, and wait for them.
package check

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the table's rows under "Check and wait".
var Verbs = []verb.Verb{
	{Name: "query", Summary: "List a target's matches, with refs, text and attributes", Example: "query 'table a' --limit 5", New: verb.Of[queryCommand], Answers: true},
	{Name: "count", Summary: "Count a target's matches", Example: "count .result", New: verb.Of[countCommand], Answers: true},
	{Name: "value", Summary: "Print a field's value", Example: "value e4", New: verb.Of[valueCommand], Answers: true},
	{Name: "attr", Summary: "Print an element's attribute", Example: "attr e7 href", New: verb.Of[attrCommand], Answers: true},
	{Name: "html", Summary: "Print an element's markup", Example: "html '#cart'", New: verb.Of[htmlCommand], Answers: true},
	{Name: "is", Summary: "Say whether an element is visible, enabled or checked; exit 1 for no", Example: "is checked e6", New: verb.Of[isCommand]},
	{Name: "assert", Summary: "Require a state, text, URL, title, value, attribute, count or script, retrying until the deadline", Example: "assert .total --text '$24'", New: verb.Of[assertCommand], Traits: playbooks.Checks},
	{Name: "wait", Summary: "Wait for an element, a text, a URL, a script or a time", Example: "wait --text 'Order placed'", New: verb.Of[waitCommand], Clock: verb.OwnClock, Step: waitStep, Traits: playbooks.Checks | playbooks.Waits},
}
