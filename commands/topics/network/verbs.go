// Package network is the verbs that make requests, list a page's, and block or mock them.
package network

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the first of the table's rows under "Network".
var Verbs = []verb.Verb{
	{Name: "fetch", Summary: "Make an HTTP request with the tab's login, and print the body", Example: "fetch /api/orders --header 'Accept: application/json'", New: verb.Of[fetchCommand], Answers: true, Clock: verb.LongClock, Step: verb.StepRules{MayWrite: fetchMayWrite}, Traits: playbooks.TakesSitePath},
	{Name: "network", Summary: "List the page's requests, with headers and bodies, to find the API behind it", Example: "network --click text=Search --filter /api --body", New: verb.Of[networkCommand], Clock: verb.OwnClock},
	{Name: "route", Summary: "Block or mock requests for the rest of a batch or playbook", Example: "batch 'route /api/cart --status 500' reload", New: verb.Of[routeCommand]},
}
