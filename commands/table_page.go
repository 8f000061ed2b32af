package commands

var navigationVerbs = []Verb{
	{Name: "goto", Aliases: []string{"navigate", "open"}, Summary: "Open a URL or a file, and show the page", Example: "goto example.com", New: of[gotoCommand], Clock: OwnClock, Acts: true},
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
	{Name: "drag", Summary: "Drag an element onto another, or by a distance", Example: "drag e4 e9", New: of[dragCommand], Acts: true},
	{Name: "scroll", Summary: "Scroll in a direction, or until an element is in view", Example: "scroll down --within e5", New: of[scrollCommand], Acts: true},
	{Name: "mouse", Summary: "Send one raw mouse event: move, down, up or wheel", Example: "mouse move 400,250", New: of[mouseCommand], Acts: true},
	{Name: "press", Aliases: []string{"key"}, Summary: "Press a key or a chord", Example: "press Control+a", New: of[pressCommand], Acts: true},
	{Name: "dialog", Summary: "Arm the answer to the next dialog, or free a tab that one blocks", Example: "dialog accept", New: of[dialogCommand], Acts: true},
}

var checkVerbs = []Verb{
	{Name: "query", Summary: "List a target's matches, with refs, text and attributes", Example: "query 'table a' --limit 5", New: of[queryCommand]},
	{Name: "count", Summary: "Count a target's matches", Example: "count .result", New: of[countCommand]},
	{Name: "value", Summary: "Print a field's value", Example: "value e4", New: of[valueCommand]},
	{Name: "attr", Summary: "Print an element's attribute", Example: "attr e7 href", New: of[attrCommand]},
	{Name: "html", Summary: "Print an element's markup", Example: "html '#cart'", New: of[htmlCommand]},
	{Name: "is", Summary: "Say whether an element is visible, enabled or checked; exit 1 for no", Example: "is checked e6", New: of[isCommand]},
	{Name: "assert", Summary: "Require a state, text, URL, value, count or script, retrying until the deadline", Example: "assert .total --text '$24'", New: of[assertCommand]},
	{Name: "wait", Summary: "Wait for an element, a text, a URL, a script or a time", Example: "wait --text 'Order placed'", New: of[waitCommand], Clock: OwnClock},
}

var tabVerbs = []Verb{
	{Name: "list", Summary: "List the tabs, with the bookmarks on them", Example: "list --frames", New: of[listCommand]},
	{Name: "new", Summary: "Open a tab, and move the bookmark to it", Example: "-s shop new example.com --isolated", New: of[newCommand], Clock: LongClock, Acts: true},
	{Name: "bind", Summary: "Put a bookmark on the tab that -m or -t picks", Example: "-s mail -m Inbox bind", New: of[bindCommand]},
	{Name: "close", Summary: "Forget the bookmark; the tab stays unless --tab", Example: "close --tab", New: of[closeCommand]},
	{Name: "show", Summary: "Raise the tab in front of the others", Example: "show", New: of[showCommand]},
}
