package commands

var formVerbs = []Verb{
	{Name: "fill", Summary: "Replace a field's value, and read it back", Example: `fill e4 "Blue mug" --submit`, New: of[fillCommand], Acts: true},
}
