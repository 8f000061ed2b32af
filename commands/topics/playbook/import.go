package playbook

import (
	"context"
	"fmt"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/playbooks/devtools"
	"tabwire/playbooks/draft"
)

type playbookImportCommand struct {
	File  string `arg:"" step:"source" help:"The Recorder's JSON export."`
	Out   string `placeholder:"FILE" help:"Write the playbook there (default: print it)."`
	Force bool   `help:"Replace that file if it exists."`
}

type importData struct {
	Unconverted []devtools.Omission `json:"unconverted"`
	Playbook    string              `json:"playbook,omitempty"`
	Path        string              `json:"path,omitempty"`
}

func (c *playbookImportCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	book, omissions, err := devtools.Import(c.File)
	for _, omission := range omissions {
		fmt.Fprintln(env.Err, "note: "+quote.Line(omission.String()))
	}
	if err != nil {
		return verb.Result{}, err
	}
	text, err := book.YAML()
	data := importData{Unconverted: omissions}
	if err != nil || c.Out == "" {
		data.Playbook = string(text)
		return verb.ResultUnless(err, strings.TrimSuffix(string(text), "\n"), data)
	}
	data.Path = c.Out
	said := "wrote " + quote.Line(c.Out)
	if len(omissions) > 0 {
		said += "; comments mark " + verb.Counted(len(omissions), "step") + " that it lacks, whole or in part"
	}
	return verb.ResultUnless(draft.Save(c.Out, text, c.Force), said, data)
}
