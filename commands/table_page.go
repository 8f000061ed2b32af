package commands

var navigationVerbs = []Verb{
	{Name: "goto", Aliases: []string{"navigate", "open"}, Summary: "Open a URL or a file, and show the page", Example: "goto example.com", New: of[gotoCommand], Clock: LongClock, Acts: true},
	{Name: "back", Summary: "Go back one page", Example: "back", New: of[backCommand], Clock: LongClock, Acts: true},
	{Name: "forward", Summary: "Go forward one page", Example: "forward", New: of[forwardCommand], Clock: LongClock, Acts: true},
	{Name: "reload", Summary: "Load the page again", Example: "reload", New: of[reloadCommand], Clock: LongClock, Acts: true},
}

var lookVerbs = []Verb{
	{Name: "snapshot", Summary: "Show the page's controls with refs, and the text around them", Example: "snapshot --find 'Sign in'", New: of[snapshotCommand]},
	{Name: "status", Summary: "Print the tab's title and URL", Example: "status", New: of[statusCommand]},
	{Name: "eval", Summary: "Run JavaScript in the page, and print its value", Example: "eval 'document.links.length'", New: of[evalCommand], Clock: LongClock, Acts: true},
}

var pointerVerbs = []Verb{
	{Name: "click", Summary: "Click an element or a point", Example: "click e7", New: of[clickCommand], Acts: true},
	{Name: "dblclick", Summary: "Double-click an element or a point", Example: "dblclick e7", New: of[dblclickCommand], Acts: true},
	{Name: "hover", Summary: "Rest the pointer on an element; it stays there", Example: "hover text=Account", New: of[hoverCommand], Acts: true},
	{Name: "press", Aliases: []string{"key"}, Summary: "Press a key or a chord", Example: "press Control+a", New: of[pressCommand], Acts: true},
	{Name: "dialog", Summary: "Arm the answer to the next dialog, or free a tab that one blocks", Example: "dialog accept", New: of[dialogCommand], Acts: true},
}

var checkVerbs = []Verb{
	{Name: "wait", Summary: "Wait for an element, a text, a URL, a script or a time", Example: "wait --text 'Order placed'", New: of[waitCommand], Clock: OwnClock},
}

var tabVerbs = []Verb{
	{Name: "list", Summary: "List the tabs, with the bookmarks on them", Example: "list --frames", New: of[listCommand]},
	{Name: "new", Summary: "Open a tab, and move the bookmark to it", Example: "-s shop new example.com --isolated", New: of[newCommand], Clock: LongClock, Acts: true},
	{Name: "bind", Summary: "Put a bookmark on the tab that -m or -t picks", Example: "-s mail -m Inbox bind", New: of[bindCommand]},
	{Name: "close", Summary: "Forget the bookmark; the tab stays unless --tab", Example: "close --tab", New: of[closeCommand]},
	{Name: "show", Summary: "Raise the tab in front of the others", Example: "show", New: of[showCommand]},
}
