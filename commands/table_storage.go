package commands

var storageVerbs = []Verb{
	{Name: "cookies list", Summary: "List the cookies of the tab's site", Example: "cookies list", New: of[cookiesListCommand]},
	{Name: "cookies get", Summary: "Print a cookie's value", Example: "cookies get theme", New: of[cookiesGetCommand]},
	{Name: "cookies set", Summary: "Set a cookie, and read it back", Example: "cookies set theme dark --expires 24h", New: of[cookiesSetCommand], Acts: true},
	{Name: "cookies delete", Summary: "Delete the site's cookies of one name", Example: "cookies delete theme", New: of[cookiesDeleteCommand], Acts: true},
	{Name: "cookies clear", Summary: "Delete the cookies of the tab's site, and of no other", Example: "cookies clear", New: of[cookiesClearCommand], Acts: true},
	{Name: "storage list", Summary: "List the page's local or session storage", Example: "storage list --scope session", New: of[storageListCommand]},
	{Name: "storage get", Summary: "Print a stored value", Example: "storage get cart", New: of[storageGetCommand]},
	{Name: "storage set", Summary: "Store a value", Example: "storage set tour done", New: of[storageSetCommand], Acts: true},
	{Name: "storage delete", Summary: "Delete a stored value", Example: "storage delete cart", New: of[storageDeleteCommand], Acts: true},
	{Name: "storage clear", Summary: "Empty the page's local or session storage", Example: "storage clear", New: of[storageClearCommand], Acts: true},
	{Name: "emulate", Summary: "Set the session's device, locale, place, network or extra headers", Example: "emulate --device 'iPhone 15' --color-scheme dark", New: of[emulateCommand], Acts: true},
}
