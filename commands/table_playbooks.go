package commands

var playbookVerbs = []Verb{
	{Name: "replay", Summary: "Run a playbook, once or for each row of a file", Example: "replay reorder.yaml --var item='Blue mug'", New: of[replayCommand], Clock: OwnClock},
	{Name: "playbook list", Summary: "List the playbooks that have a name", Example: "playbook list", New: of[playbookListCommand]},
	{Name: "playbook show", Summary: "Show a playbook's description, variables and steps", Example: "playbook show login", New: of[playbookShowCommand]},
	{Name: "playbook validate", Summary: "Check a playbook and all that it invokes, without a browser", Example: "playbook validate reorder.yaml", New: of[playbookValidateCommand]},
	{Name: "playbook schema", Summary: "Print the format as JSON Schema, for editors", Example: "playbook schema", New: of[playbookSchemaCommand]},
	{Name: "playbook import", Summary: "Convert a recording from the Recorder panel of Chrome DevTools", Example: "playbook import recording.json --out order.yaml", New: of[playbookImportCommand]},
	{Name: "playbook promote", Summary: "Copy a playbook to your own folder, once it has passed its checks", Example: "playbook promote reorder", New: of[playbookPromoteCommand]},
}
