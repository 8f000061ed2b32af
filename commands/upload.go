package commands

import (
	"context"
	"strings"

	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/files"
	"tabwire/refs/locator"
)

type uploadCommand struct {
	TargetArg
	File []string `arg:"" sep:"none" name:"file" help:"The files; or one folder, for an input that takes one."`
}

func (c *uploadCommand) Run(ctx context.Context, env *Env) (Result, error) {
	locals, err := files.Check(c.File)
	if err != nil {
		return Result{}, err
	}
	return env.ActOn(ctx, c.TargetArg, func(page *refs.Page, target locator.Locator) (Deed, error) {
		element, way, err := files.Upload(ctx, page, target, locals)
		if err != nil {
			return Deed{}, err
		}
		names, listed := make([]string, len(locals)), make([]Data, len(locals))
		for i, local := range locals {
			names[i], listed[i] = quote.Text(local.Name()), Data{"name": local.Name(), "path": local.Path}
			if !local.IsDir() {
				listed[i]["size"] = local.Size()
			}
		}
		said := "gave " + quote.Clip(strings.Join(names, ", "), 300) + " to " + element.Label()
		return Deed{Said: said, Element: element, GaveFiles: true, Data: Data{"files": listed, "via": way}}, nil
	})
}
