package playbook

import (
	"context"
	"slices"
	"strings"

	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/verdict"
)

type playbookShowCommand struct{ NameArg }

type showData struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Path        string             `json:"path"`
	Source      playbooks.Place    `json:"source"`
	BaseURL     *vars.Template     `json:"base_url,omitempty"`
	Vars        []playbooks.Var    `json:"vars"`
	Steps       []replay.Planned   `json:"steps"`
	Reaches     replay.Reach       `json:"reaches"`
	Check       *verdict.LastCheck `json:"check,omitempty"`
}

func (c *playbookShowCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	book, err := player.Library(env).Load(c.Playbook)
	if err != nil {
		return problemsOf(err), err
	}
	last, err := verdict.Read(env.Home, book)
	if err != nil {
		return verb.Result{}, err
	}
	steps, variables := replay.Listing(book), shownVars(book)
	data := showData{Name: book.Name, Description: book.Description, Path: book.Path, Source: book.Place, Vars: variables, Steps: steps}
	lines := []string{quote.Line(book.Name + " · " + book.Path)}
	if book.Description != "" {
		lines = append(lines, quote.Margin(strings.TrimSpace(book.Description)))
	}
	if book.BaseURL != nil {
		data.BaseURL = book.BaseURL
		lines = append(lines, "base_url: "+quote.Line(book.BaseURL.String()))
	}
	for _, variable := range variables {
		lines = append(lines, variableLine(variable))
	}
	reach := replay.ReachOf(book)
	data.Reaches, lines = reach, slices.Concat(lines, planLines(steps), reachLines(reach))
	if last.Verdict != "" {
		data.Check, lines = &last, append(lines, "last "+checkLine(last))
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: data}, nil
}

// shownVars lists the declared variables without the defaults of secrets, and then those that are only used.
func shownVars(book *playbooks.Playbook) []playbooks.Var {
	variables := append([]playbooks.Var{}, book.Vars...)
	for i, variable := range variables {
		if variable.Secret && variable.Default != nil && variable.Default != "" {
			variables[i].Default = secret.Mask
		}
	}
	for _, need := range book.Needs {
		if !slices.ContainsFunc(book.Vars, func(variable playbooks.Var) bool { return variable.Name == need.Name }) {
			variables = append(variables, playbooks.Var{Name: need.Name, Required: true})
		}
	}
	return variables
}

func variableLine(variable playbooks.Var) string {
	line := "var " + variable.Name
	switch {
	case variable.SecretRef != "":
		line += " from " + variable.SecretRef
	case variable.Required:
		line += " (required)"
	default:
		line += " = " + vars.JSON(variable.Default)
	}
	if variable.Secret {
		line += " (secret)"
	}
	if variable.Description != "" {
		line += "  # " + variable.Description
	}
	return quote.Line(line)
}

func reachLines(reach replay.Reach) (lines []string) {
	for _, kind := range []struct {
		label string
		items []string
	}{
		{"playbook", reach.Playbooks}, {"secret", reach.Secrets}, {"secrets may go to", reach.SecretOrigins}, {"origin", reach.Origins},
		{"reads", reach.FilesRead}, {"writes", reach.FilesWritten}, {"script", reach.Scripts}, {"uses", reach.Local},
	} {
		for _, item := range kind.items {
			lines = append(lines, "  "+kind.label+" "+quote.Line(item))
		}
	}
	if len(lines) == 0 {
		return []string{"reaches only the tab that it runs on"}
	}
	return append([]string{"reaches:"}, lines...)
}
