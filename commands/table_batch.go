package commands

var batchVerbs = []Verb{
	{Name: "batch", Summary: "Check several commands, run them over one connection, and show the page once", Example: `batch 'fill e4 "Blue mug"' 'click e7'`, New: of[batchCommand], Clock: OwnClock},
	{Name: "pipe", Summary: "Run commands from stdin, answering each as it ends", Example: "pipe --json --keep-going", New: of[pipeCommand], Clock: OwnClock},
}
