package commands

var readVerbs = []Verb{
	{Name: "read", Aliases: []string{"text"}, Summary: "Print the visible text of the page or an element", Example: "read --main --markdown", New: of[readCommand]},
	{Name: "screenshot", Summary: "Save a picture of the viewport, the page or an element", Example: "screenshot --full --out page.png", New: of[screenshotCommand]},
}
