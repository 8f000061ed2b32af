package commands

var networkVerbs = []Verb{
	{Name: "fetch", Summary: "Make an HTTP request with the tab's login, and print the body", Example: "fetch /api/orders --header 'Accept: application/json'", New: of[fetchCommand], Clock: LongClock},
}
