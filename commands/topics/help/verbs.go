// Package help is the verbs that explain tabwire to people, agents and shells.
package help

import "tabwire/commands/verb"

// Verbs are the last of the table's rows under "Browser and help".
var Verbs = []verb.Verb{
	{Name: "help", Summary: "List the verbs, or explain a verb, a topic or an error code", Example: "help click", New: verb.Of[helpCommand]},
	{Name: "skill", Summary: "Print the guide for an agent", Example: "skill", New: verb.Of[skillCommand]},
	{Name: "skill install", Summary: "Put the guide where an agent looks for it", Example: "skill install claude", New: verb.Of[skillInstallCommand]},
	{Name: "completion", Summary: "Print the completion script for a shell", Example: "completion bash", New: verb.Of[completionCommand]},
	{Name: "version", Summary: "Print tabwire's version", Example: "version", New: verb.Of[versionCommand]},
}
