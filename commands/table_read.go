package commands

var readVerbs = []Verb{
	{Name: "read", Aliases: []string{"text"}, Summary: "Print the visible text of the page or an element", Example: "read --main --markdown", New: of[readCommand]},
	{Name: "extract", Summary: "Print repeated rows or a table as JSON or CSV, over several pages", Example: "extract .result --field title=h3 --field url=a@href --pages 3", New: of[extractCommand], Clock: OwnClock},
	{Name: "next", Summary: "Go to the next page of a list or document", Example: "next", New: of[nextCommand], Acts: true},
	{Name: "dismiss", Summary: "Close a modal, or decline a cookie banner", Example: "dismiss", New: of[dismissCommand], Acts: true},
	{Name: "screenshot", Summary: "Save a picture of the viewport, the page or an element", Example: "screenshot --full --out page.png", New: of[screenshotCommand]},
}
