package commands

var browserVerbs = []Verb{
	{Name: "launch", Summary: "Start the profile's browser; goto does so on demand", Example: "launch --headed", New: of[launchCommand], Clock: LongClock},
	{Name: "quit", Summary: "Close the profile's browser, which keeps its cookies", Example: "quit", New: of[quitCommand], Clock: LongClock},
	{Name: "doctor", Summary: "Check the browser, tabs, bookmarks and files, and give a fix for each finding", Example: "doctor", New: of[doctorCommand]},
	{Name: "devtools", Summary: "Print the URL of the tab's inspector", Example: "devtools", New: of[devtoolsCommand]},
	{Name: "help", Summary: "List the verbs, or explain one", Example: "help click", New: of[helpCommand]},
	{Name: "skill", Summary: "Print the guide for an agent", Example: "skill", New: of[skillCommand]},
	{Name: "skill install", Summary: "Put the guide where an agent looks for it", Example: "skill install claude", New: of[skillInstallCommand]},
	{Name: "completion", Summary: "Print the completion script for a shell", Example: "completion bash", New: of[completionCommand]},
	{Name: "version", Summary: "Print tabwire's version", Example: "version", New: of[versionCommand]},
}
