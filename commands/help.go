package commands

import (
	"context"
	"fmt"
	"strings"
)

type helpCommand struct {
	Verb []string `arg:"" optional:"" help:"The verb to explain."`
}

func (c *helpCommand) Run(context.Context, *Env) (Result, error) {
	var text strings.Builder
	name := strings.Join(c.Verb, " ")
	if verb := Lookup(name); verb != nil {
		parser, err := grammar(verb.New(), &Options{})
		if err != nil {
			return Result{}, err
		}
		fmt.Fprintf(&text, "%s\n\n  tabwire %s\n", verb.Summary, verb.Example)
		for _, flag := range parser.Model.Flags {
			fmt.Fprintf(&text, "\n  %-28s %s", flag.String(), flag.Help)
		}
		return Result{Text: text.String()}, nil
	}
	for _, verb := range Verbs() {
		if strings.HasPrefix(verb.Name, name) {
			fmt.Fprintf(&text, "%-18s %s\n", verb.Name, verb.Summary)
		}
	}
	if text.Len() == 0 {
		return Result{}, unknownVerb(name, nil)
	}
	return Result{Text: strings.TrimSpace(text.String())}, nil
}
