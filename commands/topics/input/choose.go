package input

import (
	"cmp"
	"context"
	"strings"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/forms"
	"tabwire/refs/locator"
)

type checkCommand struct{ verb.TargetArg }

func (c *checkCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return setChecked(ctx, env, c.TargetArg, true, "checked")
}

type uncheckCommand struct{ verb.TargetArg }

func (c *uncheckCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return setChecked(ctx, env, c.TargetArg, false, "unchecked")
}

func setChecked(ctx context.Context, env *verb.Env, on verb.TargetArg, checked bool, past string) (verb.Result, error) {
	return act.On(ctx, env, on, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		done, err := forms.Check(ctx, page, target, checked)
		if done.Already {
			past = "already " + past + ":"
		}
		return setField(past, done, err)
	})
}

type selectCommand struct {
	verb.TargetArg
	Value  []string `arg:"" sep:"none" help:"An option's label or value, or a date as YYYY-MM-DD. Several for a multiple choice."`
	Search string   `placeholder:"TEXT" help:"Type this to bring the option up (default: the value)."`
}

type selectData struct {
	Selected []string `json:"selected"`
}

func (c *selectCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.On(ctx, env, c.TargetArg, func(page *refs.Page, target locator.Locator) (act.Result, error) {
		done, err := forms.Select(ctx, page, target, forms.Choice{Values: c.Value, Search: c.Search})
		if err != nil {
			return act.Result{}, err
		}
		past := "selected "
		if done.Clicked {
			past = "clicked "
		}
		return act.Result{Said: past + choiceWords(done), Element: done.Element, Data: selectData{Selected: done.Chosen}}, nil
	})
}

// choiceWords names a field with what was chosen, which its own value often says already.
func choiceWords(done forms.Done) string {
	done.Element.Options = nil
	if done.Chosen == nil || (done.Element.Value != "" && strings.Join(done.Chosen, ", ") == done.Element.Value) {
		return done.Element.String() + remarks(done)
	}
	return cmp.Or(quoted(done.Chosen), "nothing") + " in " + done.Element.String() + remarks(done)
}

func quoted(labels []string) string {
	texts := make([]string, len(labels))
	for i, label := range labels {
		texts[i] = quote.Text(quote.Clip(label, 100))
	}
	return strings.Join(texts, ", ")
}
