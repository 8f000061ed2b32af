// Package clipboard is the verbs that read and write the browser's clipboard.
package clipboard

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are among the table's rows under "Storage and emulation".
var Verbs = []verb.Verb{
	{Name: "clipboard get", Summary: "Print the text on the browser's clipboard", Example: "clipboard get", New: verb.Of[getCommand], Answers: true},
	{Name: "clipboard set", Summary: "Put a text on the browser's clipboard", Example: "clipboard set 'Hello, world'", New: verb.Of[setCommand], Acts: true, Traits: playbooks.Repeatable},
}
