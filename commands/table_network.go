package commands

var networkVerbs = []Verb{
	{Name: "fetch", Summary: "Make an HTTP request with the tab's login, and print the body", Example: "fetch /api/orders --header 'Accept: application/json'", New: of[fetchCommand], Clock: LongClock},
	{Name: "network", Summary: "List the page's requests, with headers and bodies, to find the API behind it", Example: "network --click text=Search --filter /api --body", New: of[networkCommand], Clock: OwnClock},
	{Name: "console", Summary: "Show the page's messages, uncaught exceptions and failed loads, earlier ones too", Example: "console --level error", New: of[consoleCommand]},
	{Name: "route", Summary: "Block or mock requests for the rest of a batch or playbook", Example: "route /api/cart --status 500", New: of[routeCommand]},
}
