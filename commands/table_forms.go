package commands

var formVerbs = []Verb{
	{Name: "fill", Summary: "Replace a field's value, and read it back", Example: `fill e4 "Blue mug" --submit`, New: of[fillCommand], Acts: true},
	{Name: "type", Summary: "Type into a field key by key", Example: `type e4 "Lis" --clear`, New: of[typeCommand], Acts: true},
	{Name: "select", Summary: "Choose in a select, dropdown, autocomplete, radio group or calendar", Example: `select label=Country Portugal`, New: of[selectCommand], Acts: true},
	{Name: "check", Summary: "Turn a checkbox, switch or radio button on", Example: `check e6`, New: of[checkCommand], Acts: true},
	{Name: "uncheck", Summary: "Turn a checkbox or switch off", Example: `uncheck e6`, New: of[uncheckCommand], Acts: true},
	{Name: "form", Summary: "Set several fields of any kind by their labels", Example: `form "Name=Ada" Size=Large "Gift wrap=yes" --submit`, New: of[formCommand], Acts: true},
	{Name: "focus", Summary: "Focus an element", Example: `focus e4`, New: of[focusCommand], Acts: true},
}
