package verb

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"tabwire/cdp/request"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
	"tabwire/refs"
	"tabwire/session"
)

// confineSecrets keeps the secrets in a playbook step's values to the origins that the playbook names.
func (e *Env) confineSecrets() {
	if e.Step == nil || len(e.Step.Secrets) == 0 {
		return
	}
	e.secrecy = &refs.Secrecy{Confined: true, Origins: e.Step.Origins}
	values := []any{e.Step.ScriptVars}
	for _, key := range e.Step.Secrets {
		// What stands for a reference is declared by the verb, which knows whether it leaves this process.
		if _, byReference := e.Step.Values[key].(playbooks.Secret); !byReference {
			values = append(values, e.Step.Values[key])
		}
	}
	e.secretsUsed = e.Secrets.Within(vars.JSON(values))
}

// Secret fetches the secret that a reference names, and masks it in all that this process prints.
func (e *Env) Secret(ctx context.Context, ref string) (value string, err error) {
	value, given := e.Step.Secret(ref)
	if !given {
		value, err = secret.Resolve(ctx, ref)
	}
	e.Secrets.Add(value)
	return value, err
}

// UseSecret declares a secret that the command is about to give to the browser. Call it before the tab is used.
func (e *Env) UseSecret(value string) {
	e.Secrets.Add(value)
	if e.secretsUsed = append(e.secretsUsed, value); e.secrecy == nil {
		e.secrecy = &refs.Secrecy{}
	}
}

// rememberSecrets checks that the tab may have the secrets that the command uses, and has later commands mask it.
func (e *Env) rememberSecrets(ctx context.Context) error {
	if e.secrecy != nil {
		if err := e.Handle.CheckSecretHost(ctx); err != nil {
			e.Handle = nil
			return err
		}
	}
	for _, value := range e.secretsUsed {
		if err := e.Pool.Remember(ctx, e.Handle.Tab, value); err != nil {
			return err
		}
	}
	if e.Secrets.Empty() {
		return nil
	}
	inSight := e.secretsUsed
	if !e.Verb.Leaves {
		inSight = slices.Concat(inSight, e.Pool.GivenToPage(ctx, e.Handle.Tab))
	}
	e.Secrets.SetInSight(e.Handle.Tab.ID, inSight)
	return nil
}

// checkSecretFrame refuses a secret to a frame that only mentions the host that -F names.
func (e *Env) checkSecretFrame(ctx context.Context, page *refs.Page) error {
	if e.secrecy == nil || e.Options.Frame == "" {
		return nil
	}
	facts, err := page.Scope().Facts(ctx)
	if err != nil {
		return err
	}
	return session.CheckSecretHost(e.Options.Frame, facts.URL)
}

// MaySendTo fails if the command holds a playbook's secret, and the playbook does not name the address's origin.
func (e *Env) MaySendTo(address string) error { return e.secrecy.Allows(origin.Of(address)) }

// Draw has a picture or a PDF made of the command's page, with its secrets drawn as dots. It may call draw again.
func (e *Env) Draw(ctx context.Context, draw func(*refs.Page) error) error {
	page, err := e.Page(ctx)
	switch {
	case err != nil:
		return err
	case e.Secrets.Empty():
		return draw(page)
	}
	return page.DrawMasked(ctx, func(text string) bool { return e.Secrets.Redact(text) != text }, func() error { return draw(page) })
}

// SecretHeaderFlag gives headers whose values are never shown.
type SecretHeaderFlag struct {
	SecretHeader []string `sep:"none" step:"-" placeholder:"'NAME: REF'" help:"Add a header that ends in a secret, as in 'Authorization: Bearer env://TOKEN'. Repeatable."`
}

// AddTo fetches the secrets, and declares that the command uses them.
func (f SecretHeaderFlag) AddTo(ctx context.Context, env *Env, headers http.Header) error {
	for _, line := range f.SecretHeader {
		header, err := secret.ParseHeader(line)
		if err != nil {
			return err
		}
		value, err := env.Secret(ctx, header.Ref)
		if err != nil {
			return err
		}
		if !request.IsToken(header.Name) || strings.ContainsAny(header.Prefix+value, "\r\n\x00") {
			return fault.New("bad_header", "a secret header needs a plain name and a value on one line").WithHint("store the value alone")
		}
		env.UseSecret(value)
		env.SecretHeaders = append(env.SecretHeaders, header)
		headers.Add(header.Name, header.Prefix+value)
	}
	return nil
}
