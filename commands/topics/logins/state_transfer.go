package logins

import (
	"context"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/session/state"
)

type stateExportCommand struct {
	StateArg
	To     string `arg:"" step:"path" help:"A path, s3://bucket/key or op://vault/title."`
	Format string `enum:"sealed,playwright" default:"sealed" placeholder:"FORMAT" help:"sealed (under a passphrase; the default), or playwright (its storage state, not encrypted)."`
}

type exportData struct {
	Name      string   `json:"name"`
	To        string   `json:"to"`
	Encrypted bool     `json:"encrypted"`
	LeftOut   []string `json:"left_out,omitempty"`
}

func (c *stateExportCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	ctx, cancel := env.WaitOnPerson(ctx)
	defer cancel()
	store := States(env)
	login, err := store.Load(ctx, c.Name)
	if err != nil {
		return verb.Result{}, err
	}
	said := "exported " + c.Name + " to " + quote.Line(c.To)
	data := exportData{Name: c.Name, To: c.To, Encrypted: c.Format == "sealed"}
	if c.Format == "sealed" {
		return verb.ResultUnless(store.Export(ctx, login, c.To), said, data)
	}
	data.LeftOut, err = state.ExportPlaywright(ctx, login, c.To)
	return verb.ResultUnless(err, said+", not encrypted"+leftOutLine(data.LeftOut), data)
}

type stateImportCommand struct {
	StateArg
	From string `arg:"" step:"source" help:"A path, s3://bucket/key or op://vault/title: an export, Playwright's storage state, or a cookies.txt."`
	RenewalFlags
	Force bool `help:"Replace a saved login of this name."`
}

func (c *stateImportCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	ctx, cancel := env.WaitOnPerson(ctx)
	defer cancel()
	if err := home.CheckName("state", c.Name); err != nil {
		return verb.Result{}, fault.From(err).WithHint("the name comes first: tabwire %s", env.Verb.Example)
	}
	store := States(env)
	if _, err := store.LockOf(c.Name); err == nil && !c.Force {
		return verb.Result{}, fault.New("state_exists", "there is a saved login %s already", quote.Text(c.Name)).WithHint("add --force to replace it")
	}
	login, err := store.Import(ctx, c.From)
	if err == nil {
		err = c.apply(env, &login.Renewal)
	}
	if err == nil && login.CheckSelector != "" && login.CheckURL == "" {
		err = selectorNeedsURL()
	}
	if err == nil {
		err = store.Save(ctx, c.Name, login, lockFor(c.Passphrase))
	}
	if err != nil {
		return verb.Result{}, err
	}
	data := describeState(c.Name, login)
	said := "imported " + c.Name + ": " + stateContent(data)
	if login.Playbook != "" {
		said += "\nwhen it ends, state load runs: " + replayWords(login.Renewal)
	}
	return verb.Result{Text: said, Data: data}, nil
}
