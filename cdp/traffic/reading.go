package traffic

import (
	"tabwire/cdp"
	"tabwire/cdp/share"
)

// AddReadingScripts names those that a read-only share may run to list requests.
func AddReadingScripts(reading share.Scripts) {
	reading.Add(historyExpression, nil)
	reading.Add(loadedScript, nil)
	reading.Add(cdp.MethodScript(), func(args []any) bool { return len(args) == 2 && args[1] == "list" })
}
