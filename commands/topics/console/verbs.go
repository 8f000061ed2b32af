// Package console is the verb that shows what a page has logged.
package console

import "tabwire/commands/verb"

// Verbs are the last of the table's rows under "Network".
var Verbs = []verb.Verb{
	{Name: "console", Summary: "Show the page's messages, uncaught exceptions and failed loads, earlier ones too", Example: "console --level error", New: verb.Of[consoleCommand]},
}
