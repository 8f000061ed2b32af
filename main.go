// Command tabwire drives a browser tab from the command line, one process per command.
package main

import (
	"context"
	_ "embed"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"tabwire/commands"
	"tabwire/commands/verb"
)

// The guide lies where skill installers look for it, which only this package can embed from.
//
//go:embed skills/tabwire/SKILL.md
var guide string

func main() {
	// A command mostly waits for the browser. Waking further threads for each answer costs a fifth of a short one.
	runtime.GOMAXPROCS(1)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal lets the command put the tab back as it was. A second one ends it at once.
	context.AfterFunc(ctx, stop)
	os.Exit(commands.Main(ctx, os.Args[1:], verb.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, guide))
}
