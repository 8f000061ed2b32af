// Package input is the verbs that point, press and set fields.
package input

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// PointerVerbs are the table's rows under "Point and press".
var PointerVerbs = []verb.Verb{
	{Name: "click", Summary: "Click an element or a point", Example: "click e7", New: verb.Of[clickCommand], Acts: true, Traits: playbooks.Clicks},
	{Name: "dblclick", Summary: "Double-click an element or a point", Example: "dblclick e7", New: verb.Of[dblclickCommand], Acts: true, Traits: playbooks.Clicks},
	{Name: "hover", Summary: "Rest the pointer on an element; it stays there", Example: "hover text=Account", New: verb.Of[hoverCommand], Acts: true, Traits: playbooks.Repeatable},
	{Name: "drag", Summary: "Drag an element onto another, or by a distance", Example: "drag e4 e9", New: verb.Of[dragCommand], Acts: true, Step: verb.StepRules{Alias: "from"}},
	{Name: "scroll", Summary: "Scroll in a direction, or until an element is in view", Example: "scroll down --within e5", New: verb.Of[scrollCommand], Acts: true, Step: verb.StepRules{Alias: "selector"}, Traits: playbooks.Scrolls | playbooks.Repeatable},
	{Name: "mouse", Summary: "Send one raw mouse event: move, down, up or wheel", Example: "mouse move 400,250", New: verb.Of[mouseCommand], Acts: true},
	{Name: "press", Aliases: []string{"key"}, Summary: "Press a key or a chord", Example: "press ControlOrMeta+a", New: verb.Of[pressCommand], Acts: true, Traits: playbooks.PressesKey},
	{Name: "dialog", Summary: "Arm the answer to the next dialog, or free a tab that one blocks", Example: "dialog accept", New: verb.Of[dialogCommand], Acts: true, Bare: true, Traits: playbooks.ArmsDialog | playbooks.Repeatable},
}

// FormVerbs are the table's rows under "Forms".
var FormVerbs = []verb.Verb{
	{Name: "fill", Summary: "Replace a field's value, and read it back", Example: `fill e4 "Blue mug" --submit`, New: verb.Of[fillCommand], Acts: true, Enters: true},
	{Name: "type", Summary: "Type into a field key by key", Example: `type e4 "Lis" --clear`, New: verb.Of[typeCommand], Acts: true, Enters: true, Traits: playbooks.Types},
	{Name: "select", Summary: "Choose in a select, dropdown, autocomplete, radio group or calendar", Example: `select label=Country Portugal`, New: verb.Of[selectCommand], Acts: true, Enters: true},
	{Name: "check", Summary: "Turn a checkbox, switch or radio button on", Example: `check e6`, New: verb.Of[checkCommand], Acts: true, Enters: true},
	{Name: "uncheck", Summary: "Turn a checkbox or switch off", Example: `uncheck e6`, New: verb.Of[uncheckCommand], Acts: true, Enters: true},
	{Name: "form", Summary: "Set several fields of any kind by their labels", Example: `form "Name=Ada" Size=Large "Gift wrap=yes" --submit`, New: verb.Of[formCommand], Acts: true, Enters: true},
	{Name: "focus", Summary: "Focus an element", Example: `focus e4`, New: verb.Of[focusCommand], Acts: true, Traits: playbooks.Repeatable},
}
