package playbook

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tabwire/commands/grammar"
	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/schema"
	"tabwire/playbooks/verdict"
)

type playbookListCommand struct{}

type listedPlaybook struct {
	playbooks.Source

	Name        string `json:"name"`
	Description string `json:"description"`
	// Hidden says that another playbook of this name is found first.
	Hidden  bool   `json:"hidden,omitempty"`
	Problem string `json:"problem,omitempty"`
}

type listData struct {
	Playbooks []listedPlaybook `json:"playbooks"`
}

func (*playbookListCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	library, listed := player.Library(env), []listedPlaybook{}
	var lines []string
	for _, source := range library.Sources() {
		entry := listedPlaybook{Source: source, Name: source.Stem()}
		entry.Hidden = slices.ContainsFunc(listed, func(earlier listedPlaybook) bool { return earlier.Name == entry.Name })
		line := fmt.Sprintf("%s (%s)", entry.Name, source.Place)
		if entry.Hidden {
			line = fmt.Sprintf("%s (%s, hidden by the one above)", entry.Name, source.Place)
		}
		if book, err := library.Open(source); err != nil {
			entry.Problem = err.Error()
			line += " is invalid: " + entry.Problem
		} else if entry.Description = book.Description; book.Description != "" {
			first, _, _ := strings.Cut(book.Description, "\n")
			line += " " + first
		}
		listed, lines = append(listed, entry), append(lines, quote.Line(line))
	}
	if len(listed) == 0 {
		lines = []string{"no playbooks are in " + library.Project + " or " + quote.Line(library.User)}
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: listData{Playbooks: listed}, Value: listed}, nil
}

type playbookValidateCommand struct {
	NameArg
	VarFlags
}

type validateData struct {
	Name  string `json:"name"`
	Steps int    `json:"steps"`
}

func (c *playbookValidateCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	book, err := player.Library(env).Load(c.Playbook)
	if err != nil {
		return problemsOf(err), err
	}
	given, fromFlags, err := c.read(env, book)
	if err == nil {
		maps.Copy(given, fromFlags)
		err = book.CheckDeclared(given)
	}
	if err != nil {
		return problemsOf(err), err
	}
	steps := len(slices.Collect(book.AllSteps()))
	return verb.Result{Text: quote.Line(book.Path) + " is valid: " + verb.Counted(steps, "step"), Data: validateData{Name: book.Name, Steps: steps}}, nil
}

type playbookSchemaCommand struct{}

type schemaData struct {
	Schema map[string]any `json:"schema"`
}

func (*playbookSchemaCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	described := schema.Build(grammar.Catalog{Table: env.Table})
	text, err := json.Marshal(described)
	return verb.ResultUnless(err, string(text), schemaData{Schema: described})
}

type playbookPromoteCommand struct {
	NameArg
	Threshold int  `default:"3" placeholder:"N" help:"How many clean checks in a row it needs."`
	Force     bool `help:"Promote it without them."`
}

type promoteData struct {
	Name     string `json:"name"`
	Path     string `json:"path"`
	Previous string `json:"previous"`
}

func (c *playbookPromoteCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	if c.Threshold < 1 {
		return verb.Result{}, fault.New("bad_usage", "--threshold takes a number from 1 up").WithHint("--force promotes it without any check")
	}
	library := player.Library(env)
	book, err := library.Load(c.Playbook)
	if err != nil {
		return problemsOf(err), err
	}
	if !c.Force {
		if err = verdict.CheckProven(env.Home, book, c.Threshold); err == nil {
			err = verdict.CheckPortable(library, book)
		}
	}
	if err != nil {
		return verb.Result{}, err
	}
	promotion, err := verdict.Promote(library, book)
	said := "promoted " + book.Stem() + " to " + promotion.Path
	if promotion.Previous != "" {
		said += "; the one it replaces is " + promotion.Previous
	}
	return verb.ResultUnless(err, quote.Line(said), promoteData{Name: book.Stem(), Path: promotion.Path, Previous: promotion.Previous})
}
