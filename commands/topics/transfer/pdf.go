package transfer

import (
	"cmp"
	"context"
	"io"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/refs"
)

type pdfCommand struct {
	Out       string `short:"o" placeholder:"PATH" help:"The file or folder to write to (default: the page's title, in the current folder)."`
	Paper     string `enum:",a3,a4,a5,letter,legal" default:"" placeholder:"SIZE" help:"a3, a4, a5, letter or legal (default: the page's own, else letter)."`
	Landscape bool   `help:"Turn the paper sideways."`
}

func (c *pdfCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if env.Options.Frame != "" {
		return verb.Result{}, fault.New("bad_usage", "the browser prints a whole tab, never one frame").WithHint("leave out -F, or go to the frame's URL")
	}
	destination, err := outfile.Prepare(c.Out)
	if err != nil {
		return verb.Result{}, err
	}
	defer destination.Close()
	var facts refs.Facts
	var document io.ReadCloser
	discard := func() {
		if document != nil {
			document.Close()
		}
	}
	defer discard()
	err = env.Draw(ctx, func(page *refs.Page) (err error) {
		discard()
		if facts, err = page.Main().Facts(ctx); err == nil {
			document, err = page.Tab.Print(ctx, tab.Paper{Size: c.Paper, Landscape: c.Landscape})
		}
		return err
	})
	if err != nil {
		return verb.Result{}, err
	}
	saved, err := destination.Save(strings.ReplaceAll(cmp.Or(env.Secrets.Redact(facts.Title), "page"), "/", "_")+".pdf", document)
	if err != nil {
		return verb.Result{}, err
	}
	return verb.Saved(saved), nil
}
