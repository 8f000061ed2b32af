// Package commands joins the topics into the verb table, and takes one command line from its words to its exit status.
package commands

import (
	"context"
	"os"
	"strconv"
	"strings"

	"tabwire/commands/dispatch"
	"tabwire/commands/grammar"
	"tabwire/commands/output"
	"tabwire/commands/verb"
)

// Main runs one command line and returns its exit status. The guide is what the verb skill prints.
func Main(ctx context.Context, words []string, streams verb.Streams, guide string) int {
	process := verb.NewProcess(Table(), streams)
	process.Guide = guide
	defer process.Close()
	call, err := grammar.NewParser(process.Table).Line(words, environmentOptions())
	if err == nil {
		err = process.Open(call.Options)
	}
	var result verb.Result
	if err == nil {
		process.Pool.Verb = call.Verb.Name
		result, err = dispatch.Run(ctx, process, call)
	}
	return output.To(process).Print(call.Options, result, err)
}

// environmentOptions are the options that variables set, which flags override.
func environmentOptions() verb.Options {
	asJSON, _ := strconv.ParseBool(os.Getenv("TABWIRE_JSON"))
	options := verb.Options{
		CDPHeader: strings.FieldsFunc(os.Getenv("TABWIRE_CDP_HEADER"), func(r rune) bool { return r == '\n' || r == '\r' }),
		Session:   os.Getenv("TABWIRE_SESSION"), CDP: verb.Endpoints(os.Getenv("TABWIRE_CDP")), Profile: os.Getenv("TABWIRE_PROFILE"), JSON: asJSON,
	}
	if list := os.Getenv("TABWIRE_ALLOW_DOMAINS"); list != "" {
		options.AllowDomains = []string{list}
	}
	return options
}
