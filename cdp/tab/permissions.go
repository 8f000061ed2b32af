package tab

import (
	"context"
	_ "embed"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

var (
	//go:embed js/dist/permissions.js
	permissionsScript string
	//go:embed js/dist/undecided.js
	undecidedScript string
)

// permissionWatch learns what the top frame asks the person for. A headless browser denies all of it at once.
type permissionWatch struct {
	tab       *Tab
	asked     *cdp.Pending // answered once the page has asked for anything
	installed *cdp.Pending // in new documents
}

func watchPermissions(t *Tab) *permissionWatch {
	source := "(" + permissionsScript + ")()"
	return &permissionWatch{
		tab:       t,
		asked:     t.Send("Runtime.evaluate", cdp.Params{"expression": source, "awaitPromise": true, "silent": true}),
		installed: t.Send("Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": source}),
	}
}

// stop lists the permissions that wait for an answer. It waits for the page only where there may be some.
func (p *permissionWatch) stop(ctx context.Context, navigated bool) (undecided []string) {
	const answersWithin = 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, answersWithin)
	defer cancel()
	if p.installed.Answered() {
		script, _ := p.installed.Wait(ctx)
		p.tab.Send("Page.removeScriptToEvaluateOnNewDocument", cdp.Params{"identifier": script.Get("identifier").Str})
	}
	asked := navigated || p.asked.Answered()
	call := p.tab.Send("Runtime.evaluate", cdp.Params{"expression": "(" + undecidedScript + ")()", "awaitPromise": true, "returnByValue": true, "silent": true})
	if !asked {
		return nil
	}
	answer, _ := call.Wait(ctx)
	// The page can add to this list, so only known names pass.
	for _, name := range []string{"camera", "clipboard-read", "geolocation", "microphone", "midi", "notifications"} {
		if slices.ContainsFunc(answer.Get("result.value").Array(), func(each gjson.Result) bool { return each.Str == name }) {
			undecided = append(undecided, name)
		}
	}
	return undecided
}
