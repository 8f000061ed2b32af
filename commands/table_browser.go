package commands

var browserVerbs = []Verb{
	{Name: "help", Summary: "List the verbs, or explain one", Example: "help click", New: of[helpCommand]},
}
