package commands

import (
	"slices"

	"tabwire/commands/topics/batch"
	"tabwire/commands/topics/browser"
	"tabwire/commands/topics/check"
	"tabwire/commands/topics/clipboard"
	"tabwire/commands/topics/console"
	"tabwire/commands/topics/emulation"
	"tabwire/commands/topics/help"
	"tabwire/commands/topics/input"
	"tabwire/commands/topics/inspect"
	"tabwire/commands/topics/logins"
	"tabwire/commands/topics/look"
	"tabwire/commands/topics/navigate"
	"tabwire/commands/topics/network"
	"tabwire/commands/topics/playbook"
	"tabwire/commands/topics/storage"
	"tabwire/commands/topics/tools"
	"tabwire/commands/topics/transfer"
	"tabwire/commands/verb"
)

// Table is every verb, in the order of the help. Each topic keeps its rows in its verbs.go.
func Table() verb.Table {
	return verb.Table{
		{Title: "Go", Verbs: navigate.Verbs},
		{Title: "Look", Verbs: look.Verbs, Logs: verb.LogActions},
		{Title: "Point and press", Verbs: input.PointerVerbs},
		{Title: "Forms", Verbs: slices.Concat(input.FormVerbs, tools.Verbs)},
		{Title: "Read", Verbs: look.ReadVerbs},
		{Title: "Check and wait", Verbs: check.Verbs, Logs: verb.LogWithoutValues},
		{Title: "Files", Verbs: transfer.Verbs},
		{Title: "Network", Verbs: slices.Concat(network.Verbs, console.Verbs)},
		{Title: "Debug", Verbs: inspect.Verbs, Logs: verb.LogActions},
		{Title: "Storage and emulation", Verbs: slices.Concat(storage.Verbs, clipboard.Verbs, emulation.Verbs)},
		{Title: "Batches", Verbs: batch.Verbs, Logs: verb.LogActions},
		{Title: "Playbooks", Verbs: playbook.Verbs, Logs: verb.LogActions},
		{Title: "Record", Verbs: playbook.RecordVerbs, Logs: verb.LogActions},
		{Title: "Logins and people", Verbs: logins.Verbs},
		{Title: "Tabs", Verbs: browser.TabVerbs, Logs: verb.LogActions},
		{Title: "Browser and help", Verbs: slices.Concat(browser.Verbs, help.Verbs), Logs: verb.LogActions},
	}
}
