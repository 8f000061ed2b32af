// Package batch is the verbs that run several commands over one connection.
package batch

import (
	"tabwire/commands/verb"
	"tabwire/playbooks"
)

// Verbs are the table's rows under "Batches".
var Verbs = []verb.Verb{
	{Name: "batch", Summary: "Check several commands, run them over one connection, and show the page once", Example: `batch 'fill e4 "Blue mug"' 'click e7'`, New: verb.Of[batchCommand], Clock: verb.OwnClock, Traits: playbooks.NotAStep},
	{Name: "pipe", Summary: "Run commands from stdin, answering each as it ends", Example: "pipe --json --keep-going", New: verb.Of[pipeCommand], Clock: verb.OwnClock, Traits: playbooks.NotAStep},
}
