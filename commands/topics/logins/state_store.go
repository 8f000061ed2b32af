package logins

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/prompt"
	"tabwire/internal/quote"
	"tabwire/internal/seal"
	"tabwire/internal/secret"
	"tabwire/session/state"
)

const passphraseVariable = "TABWIRE_PASSPHRASE" //nolint:gosec // a variable's name

// StateArg names a saved login.
type StateArg struct {
	Name string `arg:"" step:"local" help:"The saved login's name."`
}

// States is the store of saved logins. It asks for a passphrase when one is first needed, and only once.
func States(env *verb.Env) state.Store {
	passphrase := os.Getenv(passphraseVariable)
	return state.Store{Keys: seal.Keys{Home: env.Home, Passphrase: func(ctx context.Context, sealing bool) (_ string, err error) {
		if passphrase == "" && prompt.Interactive(env.In) {
			passphrase, err = askPassphrase(ctx, env, sealing)
		}
		return passphrase, err
	}}}
}

func askPassphrase(ctx context.Context, env *verb.Env, twice bool) (string, error) {
	first, err := env.Ask(ctx, "Passphrase:", true)
	if err != nil || !twice || first == "" {
		return first, err
	}
	second, err := env.Ask(ctx, "The same again:", true)
	if err == nil && second != first {
		err = fault.New("wrong_passphrase", "the two passphrases differ").WithHint("run the command again")
	}
	return second, err
}

func lockFor(passphrase bool) seal.Lock {
	if passphrase {
		return seal.ByPassphrase
	}
	return seal.ByKey
}

type stateInfoCommand struct{ StateArg }

func (c *stateInfoCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	store := States(env)
	login, err := store.Load(ctx, c.Name)
	if err != nil {
		return verb.Result{}, err
	}
	data := describeState(c.Name, login)
	data.Lock, err = store.LockOf(c.Name)
	check := strings.TrimSpace(secret.MaskURL(login.CheckURL) + " " + login.CheckSelector)
	return verb.ResultUnless(err, fmt.Sprintf("%s: %s\n%s\nlock: %s\ncheck: %s\nplaybook: %s", c.Name, stateContent(data), stateTimes(login),
		data.Lock, quote.Line(cmp.Or(check, "none")), quote.Line(cmp.Or(login.Playbook, "none"))), data)
}

type stateListCommand struct{}

// statesData has a stateData for each login, or else an unreadState.
type statesData struct {
	States []any `json:"states"`
}

type unreadState struct {
	Error *fault.Error `json:"error,omitempty"`
	Lock  seal.Lock    `json:"lock,omitempty"`
	Name  string       `json:"name"`
}

func (*stateListCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	// With no passphrase to try, a list never stops to ask.
	store := state.Store{Keys: seal.Keys{Home: env.Home}}
	names, err := store.Names()
	states, lines := []any{}, []string{}
	for _, name := range names {
		switch login, err := store.Load(ctx, name); {
		case err == nil:
			states = append(states, describeState(name, login))
			lines = append(lines, name+": "+quote.Line(strings.Join(login.OriginNames(), ", "))+"; "+stateTimes(login))
		case fault.Is(err, "passphrase_required"):
			states, lines = append(states, unreadState{Name: name, Lock: seal.ByPassphrase}), append(lines, name+": locked by a passphrase")
		default:
			states, lines = append(states, unreadState{Name: name, Error: fault.From(err)}), append(lines, quote.Line(name+": "+err.Error()))
		}
	}
	return verb.ResultUnless(err, cmp.Or(strings.Join(lines, "\n"), "no logins are saved"), statesData{States: states})
}

type stateDeleteCommand struct{ StateArg }

type deletedData struct {
	Name string `json:"name"`
}

func (c *stateDeleteCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	return verb.ResultUnless(States(env).Delete(c.Name), "deleted "+c.Name, deletedData{Name: c.Name})
}
