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
	File  []string `arg:"" sep:"none" name:"file" step:"source" help:"The files; or one folder, for an input that takes one."`
	Force bool     `help:"Click the target even if nothing marks it as a file picker."`
}

type uploadData struct {
	Files []uploadedFile `json:"files"`
	Via   files.Way      `json:"via"`
}

type uploadedFile struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Size *int64 `json:"size,omitempty"`
}

func (c *uploadCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	locals, err := files.Check(c.File)
	if err != nil {
		return verb.Result{}, err
	}
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		element, way, err := files.Upload(ctx, page, target, locals, c.Force)
		if err != nil {
			return act.Result{}, err
		}
		names, listed := make([]string, len(locals)), make([]uploadedFile, len(locals))
		for i, local := range locals {
			names[i], listed[i] = quote.Text(local.Name()), uploadedFile{Name: local.Name(), Path: local.Path}
			if !local.IsDir() {
				listed[i].Size = new(local.Size())
			}
		}
		said := "gave " + quote.Clip(strings.Join(names, ", "), 300) + " to " + element.Label()
		return act.Result{Said: said, Element: element, GaveFiles: true, Data: uploadData{Files: listed, Via: way}}, nil
	})
}
