// Package storage is the verbs that read and change a site's cookies and storage.
package storage

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the first of the table's rows under "Storage and emulation".
var Verbs = []verb.Verb{
	{Name: "cookies list", Summary: "List the cookies of the tab's site", Example: "cookies list", New: verb.Of[cookiesListCommand]},
	{Name: "cookies get", Summary: "Print a cookie's value", Example: "cookies get theme", New: verb.Of[cookiesGetCommand]},
	{Name: "cookies set", Summary: "Set a cookie, and read it back", Example: "cookies set theme dark --expires 24h", New: verb.Of[cookiesSetCommand], Acts: true, Traits: playbooks.Stores | playbooks.Repeatable},
	{Name: "cookies delete", Summary: "Delete the site's cookies of one name", Example: "cookies delete theme", New: verb.Of[cookiesDeleteCommand], Acts: true, Traits: playbooks.Repeatable},
	{Name: "cookies clear", Summary: "Delete the cookies of the tab's site, and of no other", Example: "cookies clear", New: verb.Of[cookiesClearCommand], Acts: true, Traits: playbooks.Repeatable},
	{Name: "storage list", Summary: "List the page's local or session storage", Example: "storage list --scope session", New: verb.Of[storageListCommand]},
	{Name: "storage get", Summary: "Print a stored value", Example: "storage get cart", New: verb.Of[storageGetCommand]},
	{Name: "storage set", Summary: "Store a value", Example: "storage set tour done", New: verb.Of[storageSetCommand], Acts: true, Traits: playbooks.Stores | playbooks.Repeatable},
	{Name: "storage delete", Summary: "Delete a stored value", Example: "storage delete cart", New: verb.Of[storageDeleteCommand], Acts: true, Traits: playbooks.Repeatable},
	{Name: "storage clear", Summary: "Empty the page's local or session storage", Example: "storage clear", New: verb.Of[storageClearCommand], Acts: true, Traits: playbooks.Repeatable},
}
