package refs

import (
	"slices"
	"strings"

	"tabwire/cdp/share"
	"tabwire/refs/script"
)

// These are the ops that a read-only share lets through: all those of some bundles, and some of the others. They may
// stamp refs, scroll, and draw over the page for a picture. None sends an event, moves the focus or sets a value.
const (
	readingBundles = "audit heal interstitial picture read record selectors styles"
	readingOps     = `
	core.adopt core.facts core.find core.finish core.frames core.matches core.node core.settle core.uninspected core.view
	frames.intoFrame frames.outOfFrame
	grid.element grid.exports grid.layOuts grid.readCell grid.scroll grid.tables grid.window keys.focused login.sight
	query.attribute query.corners query.details query.hasText query.html query.pageText query.shownText query.stamp query.state
	terminal.line terminal.untapped tools.list`
)

// AddReadingScripts names the scripts that a read-only share may run.
func AddReadingScripts(reading share.Scripts) {
	for _, name := range script.Bundles() {
		reading.Add(script.Bundle(name), nil)
	}
	reading.Add(script.PageFunction("terminal"), nil)
	reading.Add(script.PageFunction("timers"), nil)
	reading.Add(script.PageFunction("requests"), func(args []any) bool { return len(args) == 1 && args[0] != share.Object{} })
	reading.Add(script.PageFunction(string(dispatchOp)), func(args []any) bool {
		return len(args) > 0 && args[0] != share.Object{} && onlyReads(args)
	})
}

// onlyReads looks at every op in a request, which may hold others.
func onlyReads(value any) bool {
	switch value := value.(type) {
	case []any:
		return !slices.ContainsFunc(value, func(each any) bool { return !onlyReads(each) })
	case map[string]any:
		for key, member := range value {
			// The browser reads an argument as a script's literal, in which this key would bring in members unseen.
			if key == "__proto__" || (key == "op" && !isReadingOp(member, value["args"])) || !onlyReads(member) {
				return false
			}
		}
	}
	return true
}

func isReadingOp(op, args any) bool {
	name, _ := op.(string)
	if request, _ := args.(map[string]any); name == string(storageOp) {
		return request["verb"] == "list" || request["verb"] == "get"
	}
	return slices.Contains(strings.Fields(readingOps), name) || slices.Contains(strings.Fields(readingBundles), script.Request{Op: name}.Bundle())
}
