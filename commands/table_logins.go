package commands

var loginVerbs = []Verb{
	{Name: "state save", Summary: "Save the session's login, encrypted", Example: "state save shop --playbook shop-login", New: of[stateSaveCommand], Clock: OwnClock},
	{Name: "state load", Summary: "Restore a saved login, check it, and renew it if it has ended", Example: "state load shop", New: of[stateLoadCommand], Clock: OwnClock, Acts: true},
	{Name: "state rotate", Summary: "Renew a saved login by its playbook, and load it", Example: "state rotate shop", New: of[stateRotateCommand], Clock: OwnClock, Acts: true},
	{Name: "state list", Summary: "List the saved logins", Example: "state list", New: of[stateListCommand]},
	{Name: "state info", Summary: "Show a saved login's origins, age, expiry and playbook", Example: "state info shop", New: of[stateInfoCommand], Clock: OwnClock},
	{Name: "state delete", Summary: "Delete a saved login", Example: "state delete shop", New: of[stateDeleteCommand]},
	{Name: "state export", Summary: "Write a saved login to a file, S3 or 1Password", Example: "state export shop s3://team/shop.state", New: of[stateExportCommand], Clock: OwnClock},
	{Name: "state import", Summary: "Save a login from an export or a Playwright storage state", Example: "state import shop storage.json", New: of[stateImportCommand], Clock: OwnClock},
	{Name: "auth", Summary: "Show a window, wait for a person to log in, and carry on with the login", Example: "auth example.com/login --save example", New: of[authCommand], Clock: OwnClock, Acts: true},
	{Name: "auth basic", Summary: "Open a page behind HTTP authentication", Example: "auth basic intranet.test --user ann --secret env://PASSWORD", New: of[authBasicCommand], Clock: LongClock, Acts: true},
	{Name: "pause", Summary: "Raise the tab and leave it to a person; acting commands refuse until resume", Example: "pause --message 'Approve the payment'", New: of[pauseCommand], Clock: OwnClock},
	{Name: "resume", Summary: "Take a paused tab back", Example: "resume", New: of[resumeCommand]},
	{Name: "ask", Summary: "Read a value from the person", Example: "ask 'Code from the text message?' --secret", New: of[askCommand], Clock: OwnClock},
}
