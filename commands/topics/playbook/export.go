package playbook

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/playwright"
)

type playbookExportCommand struct {
	NameArg
	Format string `enum:"playwright" default:"playwright" placeholder:"playwright" help:"What to write: a test for Playwright Test."`
	Out    string `short:"o" placeholder:"FILE" help:"Write it here, as in order.spec.ts (default: print it)."`
	Force  bool   `help:"Replace that file if it exists."`
}

type exportData struct {
	Unconverted []playwright.Omission `json:"unconverted"`
	Needs       []string              `json:"needs"`
	Code        string                `json:"code,omitempty"`
	Path        string                `json:"path,omitempty"`
}

func (c *playbookExportCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	book, err := player.Library(env).Load(c.Playbook)
	if err != nil {
		return problemsOf(err), err
	}
	test := playwright.Export(book)
	for _, omission := range test.Omissions {
		fmt.Fprintln(env.Err, "note: "+quote.Line(omission.String()))
	}
	data := exportData{Unconverted: test.Omissions, Needs: test.Needs, Path: c.Out}
	if c.Out == "" {
		data.Code = test.Code
		return verb.Result{Text: quote.Block(strings.TrimSuffix(test.Code, "\n")), Data: data}, nil
	}
	said := "wrote " + quote.Line(c.Out)
	if missing := len(slices.DeleteFunc(slices.Clone(test.Omissions), func(each playwright.Omission) bool { return !each.Fails })); missing > 0 {
		said += "; it fails until you write the " + verb.Counted(missing, "step") + " marked notConverted"
	}
	var command []string
	for _, variable := range test.Needs {
		command = append(command, quote.Line(variable)+"=…")
	}
	said += "\nrun it with " + strings.Join(append(command, "npx playwright test", quote.Shell(c.Out)), " ")
	return verb.ResultUnless(draft.Save(c.Out, []byte(test.Code), c.Force), said, data)
}
