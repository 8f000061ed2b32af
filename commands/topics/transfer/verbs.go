// Package transfer is the verbs that move bytes: files in and out, requests, and what the page sent and logged.
package transfer

import "tabwire/commands/verb"

// FileVerbs are the table's rows under "Files".
var FileVerbs = []verb.Verb{
	{Name: "upload", Aliases: []string{"setfiles"}, Summary: "Give files to an input, a button that asks for them, or a drop zone", Example: "upload e5 cv.pdf", New: verb.Of[uploadCommand], Acts: true, Enters: true},
	{Name: "download", Summary: "Save a link, a picture, a URL, or what a click downloads", Example: "download --click text=Export --out orders.csv", New: verb.Of[downloadCommand], Acts: true},
	{Name: "pdf", Summary: "Print the page to a PDF", Example: "pdf --out invoice.pdf", New: verb.Of[pdfCommand], Clock: verb.LongClock},
}

// NetworkVerbs are the table's rows under "Network".
var NetworkVerbs = []verb.Verb{
	{Name: "fetch", Summary: "Make an HTTP request with the tab's login, and print the body", Example: "fetch /api/orders --header 'Accept: application/json'", New: verb.Of[fetchCommand], Clock: verb.LongClock},
	{Name: "network", Summary: "List the page's requests, with headers and bodies, to find the API behind it", Example: "network --click text=Search --filter /api --body", New: verb.Of[networkCommand], Clock: verb.OwnClock},
	{Name: "console", Summary: "Show the page's messages, uncaught exceptions and failed loads, earlier ones too", Example: "console --level error", New: verb.Of[consoleCommand]},
	{Name: "route", Summary: "Block or mock requests for the rest of a batch or playbook", Example: "route /api/cart --status 500", New: verb.Of[routeCommand]},
}
