package logins

import (
	"cmp"
	"context"

	"tabwire/cdp/tab"
	"tabwire/commands/act"
	"tabwire/commands/grammar/peers"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
)

type authCommand struct {
	URL string `arg:"" name:"url" step:"url" help:"The page to log in at."`
	SuccessFlags
	Save  string `step:"local" placeholder:"NAME" help:"Save the login under this name."`
	Force bool   `help:"With --save, replace another site's login of that name."`
}

// Precheck keeps another tool's "auth list" from being read as a host's name.
func (c *authCommand) Precheck() error {
	if ours := peers.Verb("auth", c.URL); ours != "" {
		return fault.New("unknown_verb", "there is no verb %s", quote.Text("auth "+c.URL)).WithHint("%s", ours)
	}
	return nil
}

type authData struct {
	Authenticated bool   `json:"authenticated"`
	State         string `json:"state,omitempty"`
	*stateData
}

func (c *authCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if err := c.Precheck(); err != nil {
		return verb.Result{}, err
	}
	address, err := webAddress(c.URL)
	if err == nil {
		err = cmp.Or(c.check(), env.Allowed.Check(address), env.MaySendTo(address))
	}
	var saving *saving
	if err == nil && c.Save != "" {
		save := stateSaveCommand{StateArg: StateArg{c.Save}, RenewalFlags: RenewalFlags{CheckSelector: c.SuccessSelector}, Force: c.Force}
		saving, err = save.prepare(ctx, env)
	}
	if err == nil {
		err = logInByPerson(ctx, env, address, c.SuccessFlags)
	}
	if err != nil {
		return verb.Result{}, err
	}
	said, data := "logged in", authData{Authenticated: true}
	if saving != nil {
		saidSaved, saved, err := saving.run(ctx, env)
		if err != nil {
			return verb.Result{Text: said, Data: data}, err
		}
		said, data.State, data.stateData = said+"\n"+saidSaved, c.Save, &saved
	}
	return act.WithView(ctx, env, said, data), nil
}

func webAddress(typed string) (string, error) {
	address, err := tab.Address(typed)
	if err == nil && origin.Of(address) == "" {
		err = fault.New("bad_url", "%s is not a site to log in to", quote.Text(typed)).WithHint("give an http or https URL")
	}
	return address, err
}
