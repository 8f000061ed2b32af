package look

import (
	"cmp"
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/view"
)

type snapshotCommand struct {
	All         bool   `help:"Lift the size bound."`
	Interactive bool   `short:"i" help:"Leave out text that is not a control, a heading or a row's context."`
	Diff        bool   `help:"Show only what changed since the last view."`
	Within      string `placeholder:"TARGET" step:"selector" help:"Show only this element's content."`
	Find        string `placeholder:"TEXT" help:"Show only the lines that mention this, from anywhere in the page."`
	URLs        bool   `name:"urls" help:"Show where each link leads."`
	MaxChars    int    `placeholder:"N" help:"Bound the view at this many characters (default: 10000)."`
	From        int    `placeholder:"LINE" help:"Show the part that starts at this line, as the end of a view names it."`
}

func (c *snapshotCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if c.MaxChars < 0 || c.From < 0 || (c.All && c.MaxChars+c.From > 0) {
		return verb.Result{}, fault.New("bad_usage", "--max-chars and --from take a positive number, and do not go with --all").
			WithHint("tabwire snapshot --max-chars 4000")
	}
	how := refs.Looking{Changes: c.Diff, Interactive: c.Interactive, URLs: c.URLs, Find: c.Find, From: c.From, Stamp: true}
	if !c.All {
		how.Budget = cmp.Or(c.MaxChars, refs.DefaultBudget)
	}
	if c.Within != "" {
		target, err := locator.Parse(c.Within)
		if err == nil {
			how.Within, err = env.Element(ctx, target)
		}
		if err != nil {
			return verb.Result{}, err
		}
	}
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	seen, err := page.Look(ctx, how)
	if err != nil {
		return verb.Result{}, err
	}
	text := c.text(seen)
	result := verb.Result{Text: text, OwnLines: true, Value: text}
	result.Report.SetView(seen, text)
	return result, nil
}

func (c *snapshotCommand) text(seen *view.View) string {
	// The command for the next part must list the same lines.
	flags := ""
	if c.Interactive {
		flags += " -i"
	}
	if c.Within != "" {
		flags += " --within " + quote.Shell(c.Within)
	}
	if c.Find != "" {
		flags += " --find " + quote.Shell(c.Find)
	}
	text := seen.Text(flags)
	switch {
	case text == "":
		return seen.Unchanged()
	case c.Find != "" && len(seen.Lines) == 0:
		return text + "\nnothing visible mentions " + quote.Text(c.Find)
	}
	return text
}
