// Package logins is the verbs that save, restore and renew a login, and that hand over to a person.
package logins

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the table's rows under "Logins and people".
var Verbs = []verb.Verb{
	{Name: "state save", Summary: "Save the session's login, encrypted", Example: "state save shop --playbook shop-login", New: verb.Of[stateSaveCommand], Clock: verb.OwnClock},
	{Name: "state load", Summary: "Restore a saved login, check it, and renew it if it has ended", Example: "state load shop", New: verb.Of[stateLoadCommand], Clock: verb.OwnClock, Acts: true, Traits: playbooks.Repeatable},
	{Name: "state rotate", Summary: "Renew a saved login by its playbook, and load it", Example: "state rotate shop", New: verb.Of[stateRotateCommand], Clock: verb.OwnClock, Acts: true, Traits: playbooks.Repeatable},
	{Name: "state list", Summary: "List the saved logins", Example: "state list", New: verb.Of[stateListCommand]},
	{Name: "state info", Summary: "Show a saved login's origins, age, expiry and playbook", Example: "state info shop", New: verb.Of[stateInfoCommand], Clock: verb.OwnClock},
	{Name: "state delete", Summary: "Delete a saved login", Example: "state delete shop", New: verb.Of[stateDeleteCommand]},
	{Name: "state export", Summary: "Write a saved login to a file, S3 or 1Password", Example: "state export shop s3://team/shop.state", New: verb.Of[stateExportCommand], Clock: verb.OwnClock},
	{Name: "state import", Summary: "Save a login from an export, a Playwright storage state or a cookies.txt", Example: "state import shop storage.json", New: verb.Of[stateImportCommand], Clock: verb.OwnClock},
	{Name: "auth", Summary: "Show a window, wait for a person to log in, and carry on with the login", Example: "auth example.com/login --save example", New: verb.Of[authCommand], Clock: verb.OwnClock, Acts: true, Traits: playbooks.Repeatable},
	{Name: "auth basic", Summary: "Open a page behind HTTP authentication", Example: "auth basic intranet.test --user ann --secret env://PASSWORD", New: verb.Of[authBasicCommand], Clock: verb.LongClock, Acts: true, Traits: playbooks.Repeatable},
	{Name: "auth check", Summary: "Fail unless the page shows that somebody is logged in", Example: "auth check", New: verb.Of[authCheckCommand]},
	{Name: "auth form", Summary: "Give refs to a login's fields for the user, the password and a one-time code", Example: "auth form --need password", New: verb.Of[authFormCommand]},
	{Name: "pause", Summary: "Raise the tab and leave it to a person; acting commands refuse until resume", Example: "pause --message 'Approve the payment'", New: verb.Of[pauseCommand], Clock: verb.OwnClock, Step: pauseStep},
	{Name: "resume", Summary: "Take a paused tab back", Example: "resume", New: verb.Of[resumeCommand]},
	{Name: "ask", Summary: "Read a value from the person", Example: "ask 'Code from the text message?' --secret", New: verb.Of[askCommand], Clock: verb.OwnClock},
}
