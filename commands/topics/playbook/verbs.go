// Package playbook is the verbs that run, keep and record playbooks.
package playbook

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the table's rows under "Playbooks".
var Verbs = []verb.Verb{
	{Name: "replay", Summary: "Run a playbook, once or for each row of a file", Example: "replay order.yaml --var email=bo@example.com", New: verb.Of[replayCommand], Clock: verb.OwnClock, Traits: playbooks.NotAStep},
	{Name: "test", Summary: "Run playbooks as tests, each in a browser context of its own", Example: "test tests --parallel 4 --report report", New: verb.Of[testCommand], Clock: verb.OwnClock, Traits: playbooks.NotAStep},
	{Name: "playbook list", Summary: "List the playbooks that have a name", Example: "playbook list", New: verb.Of[playbookListCommand]},
	{Name: "playbook show", Summary: "Show a playbook's variables and steps, and all that it reaches", Example: "playbook show login", New: verb.Of[playbookShowCommand]},
	{Name: "playbook validate", Summary: "Check a playbook and all that it invokes, without a browser", Example: "playbook validate order.yaml", New: verb.Of[playbookValidateCommand]},
	{Name: "playbook schema", Summary: "Print the format as JSON Schema, for editors", Example: "playbook schema", New: verb.Of[playbookSchemaCommand]},
	{Name: "playbook import", Summary: "Convert a recording from the Recorder panel of Chrome DevTools", Example: "playbook import recording.json --out order.yaml", New: verb.Of[playbookImportCommand]},
	{Name: "playbook export", Summary: "Write a playbook as a Playwright test", Example: "playbook export order.yaml --format playwright --out order.spec.ts", New: verb.Of[playbookExportCommand]},
	{Name: "playbook promote", Summary: "Copy a playbook to your own folder, once it has passed its checks", Example: "playbook promote order.yaml", New: verb.Of[playbookPromoteCommand]},
}

// RecordVerbs are the table's rows under "Record".
var RecordVerbs = []verb.Verb{
	{Name: "actions", Summary: "List the session's actions and how each ended", Example: "actions", New: verb.Of[actionsCommand]},
	{Name: "record start", Summary: "Begin a recording", Example: "record start", New: verb.Of[recordStartCommand]},
	{Name: "record status", Summary: "Say whether the session is recording", Example: "record status", New: verb.Of[recordStatusCommand]},
	{Name: "record stop", Summary: "End the recording, and write it as a playbook", Example: "record stop --out order.yaml --param email=ada@example.com", New: verb.Of[recordStopCommand]},
	{Name: "record watch", Summary: "Write what a person does in the tab as a playbook, until Ctrl-C or the tab closes", Example: "record watch shop.test --out order.yaml", New: verb.Of[recordWatchCommand], Clock: verb.OwnClock, Traits: playbooks.NotAStep},
	{Name: "playbook generate", Summary: "Write past actions as a playbook", Example: "playbook generate --from 3 --out order.yaml", New: verb.Of[playbookGenerateCommand]},
	{Name: "follow", Summary: "Put a session on the tab that the last action in this one opened", Example: "follow popup", New: verb.Of[followCommand]},
}
