package commands

var recordVerbs = []Verb{
	{Name: "actions", Summary: "List the session's actions and how each ended", Example: "actions", New: of[actionsCommand]},
	{Name: "record start", Summary: "Begin a recording", Example: "record start", New: of[recordStartCommand]},
	{Name: "record status", Summary: "Say whether the session is recording", Example: "record status", New: of[recordStatusCommand]},
	{Name: "record stop", Summary: "End the recording, and write it as a playbook", Example: "record stop --out order.yaml", New: of[recordStopCommand]},
	{Name: "playbook generate", Summary: "Write past actions as a playbook", Example: "playbook generate --from 3 --out order.yaml", New: of[playbookGenerateCommand]},
	{Name: "follow", Summary: "Put a session on the tab that this one opened last", Example: "follow popup", New: of[followCommand]},
}
