package input

import (
	"context"
	"strings"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/refs"
	"tabwire/refs/forms"
	"tabwire/refs/view"
)

type formCommand struct {
	Fields []string `arg:"" sep:"none" name:"fields" help:"Label=value or REF=value. Checkboxes take yes or no; repeat a label for several choices."`
	Submit bool     `help:"Press the form's submit button afterwards."`
}

func (c *formCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	entries, err := forms.ParseEntries(c.Fields)
	if err != nil {
		return verb.Result{}, err
	}
	return act.Do(ctx, env, func(page *refs.Page) (act.Result, error) {
		set, err := forms.Form(ctx, page, entries)
		if len(set) == 0 {
			return act.Result{}, err
		}
		action := formResult(set)
		if err != nil || !c.Submit {
			return action, err
		}
		button, answered, err := forms.SubmitForm(ctx, page, set[len(set)-1].Element)
		switch {
		case err != nil:
		case button == nil:
			action.Said += "\n" + enterWords(answered)
		default:
			action.Said += "\nclicked " + button.Label()
		}
		return action, err
	})
}

type formData struct {
	Fields []view.Control `json:"fields"`
}

func formResult(set []forms.Done) act.Result {
	lines := make([]string, len(set))
	fields := make([]view.Control, len(set))
	for i, done := range set {
		lines[i], fields[i] = "set "+choiceWords(done), done.Element.Control
	}
	return act.Result{Said: strings.Join(lines, "\n"), Described: fields, Data: formData{Fields: fields}}
}
