package transfer

import (
	"context"
	"strings"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/files"
	"tabwire/refs/locator"
)

type uploadCommand struct {
	verb.TargetArg
	File []string `arg:"" sep:"none" name:"file" step:"source" help:"The files; or one folder, for an input that takes one."`
}

func (c *uploadCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	locals, err := files.Check(c.File)
	if err != nil {
		return verb.Result{}, err
	}
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		element, way, err := files.Upload(ctx, page, target, locals)
		if err != nil {
			return act.Result{}, err
		}
		names, listed := make([]string, len(locals)), make([]verb.Data, len(locals))
		for i, local := range locals {
			names[i], listed[i] = quote.Text(local.Name()), verb.Data{"name": local.Name(), "path": local.Path}
			if !local.IsDir() {
				listed[i]["size"] = local.Size()
			}
		}
		said := "gave " + quote.Clip(strings.Join(names, ", "), 300) + " to " + element.Label()
		return act.Result{Said: said, Element: element, GaveFiles: true, Data: verb.Data{"files": listed, "via": way}}, nil
	})
}
