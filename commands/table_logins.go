package commands

var loginVerbs = []Verb{
	{Name: "pause", Summary: "Raise the tab and leave it to a person; acting commands refuse until resume", Example: "pause --message 'Approve the payment'", New: of[pauseCommand], Clock: OwnClock},
	{Name: "resume", Summary: "Take a paused tab back", Example: "resume", New: of[resumeCommand]},
	{Name: "ask", Summary: "Read a value from the person", Example: "ask 'Code from the text message?' --secret", New: of[askCommand], Clock: OwnClock},
}
