package input

import (
	"context"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/secret"
)

// A code must outlive its way to the server.
const codeLastsAtLeast = 2 * time.Second

// SecretFlags give a value that is never shown.
type SecretFlags struct {
	Secret string `step:"secret" placeholder:"REF" help:"Enter the secret at env://NAME, file://PATH, keychain://service/account or op://vault/item/field."`
	TOTP   string `name:"totp" step:"secret" placeholder:"REF" help:"Enter the current one-time code for the key at this reference."`
}

// value returns what is to be entered: the plain value, or what the flags stand for.
func (f SecretFlags) value(ctx context.Context, env *verb.Env, plain *string) (value string, err error) {
	if err := f.checkWith(plain); err != nil {
		return "", err
	}
	switch {
	case plain != nil:
		return *plain, nil
	case f.Secret != "":
		value, err = env.Secret(ctx, f.Secret)
	default:
		value, err = f.currentCode(ctx, env)
	}
	if err == nil {
		env.UseSecret(value)
	}
	return value, err
}

func (f SecretFlags) checkWith(plain *string) error {
	switch {
	case plain == nil && f == SecretFlags{}:
		return fault.New("bad_usage", "fill needs a value, --secret or --totp").WithHint(`tabwire fill TARGET VALUE    # "" empties the field`)
	case (plain != nil && f != SecretFlags{}) || (f.Secret != "" && f.TOTP != ""):
		return fault.New("bad_usage", "fill takes only one of a value, --secret and --totp").WithHint("tabwire fill TARGET --secret env://NAME")
	case plain == nil:
		return secret.Check(f.Secret + f.TOTP)
	}
	return nil
}

func (f SecretFlags) currentCode(ctx context.Context, env *verb.Env) (string, error) {
	seed, err := env.Secret(ctx, f.TOTP)
	if err != nil {
		return "", err
	}
	code, ends, err := secret.TOTP(seed, time.Now())
	if err != nil || time.Until(ends) >= codeLastsAtLeast || time.Until(env.Deadline) < 2*codeLastsAtLeast {
		return code, err
	}
	select {
	case <-time.After(time.Until(ends)):
	case <-ctx.Done():
		return "", ctx.Err()
	}
	code, _, err = secret.TOTP(seed, ends)
	return code, err
}
