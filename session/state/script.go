package state

import (
	"context"
	"embed"
	"encoding/json"
	"strings"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
)

//go:embed js/page/*.js
var scripts embed.FS

// run calls one of js/page in the tab's top frame, out of its page's sight, and decodes the value into result.
func run(ctx context.Context, open *tab.Tab, script string, argument, result any) error {
	source, err := scripts.ReadFile("js/page/" + script + ".js")
	if err != nil {
		return err
	}
	world, err := open.CreateWorld(open.ID, cdp.Params{"worldName": "tabwire-state"}).Wait(ctx)
	if err != nil {
		return err
	}
	// As one string, since the protocol limits how deep its own values may nest.
	text, err := json.Marshal(argument)
	if err != nil {
		return err
	}
	answer, err := open.Call(ctx, "Runtime.callFunctionOn", cdp.Params{
		"functionDeclaration": strings.TrimRight(string(source), ";\r\n"), "executionContextId": world.Get("executionContextId").Int(),
		"arguments": []cdp.Params{{"value": string(text)}}, "awaitPromise": true, "returnByValue": true, "userGesture": script == "open-copy",
	})
	if thrown := answer.Get("exceptionDetails"); thrown.Exists() {
		return fault.New("storage_failed", "the site's storage cannot be used: %s", tab.ExceptionText(thrown)).
			WithHint("close the site's other tabs, and check that the browser lets it keep data")
	}
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(answer.Get("result.value").Str), result)
}
