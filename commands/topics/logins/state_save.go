package logins

import (
	"context"
	"os"
	"slices"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/session"
	"tabwire/session/state"
)

type stateSaveCommand struct {
	StateArg
	Origins []string `step:"local" placeholder:"LIST" help:"Save these origins, not those that the session passed through."`
	RenewalFlags
}

func (c *stateSaveCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	saving, err := c.prepare(ctx, env)
	if err != nil {
		return verb.Result{}, err
	}
	return saving.run(ctx, env)
}

// saving is a save whose input has been checked.
type saving struct {
	store      state.Store
	name       string
	passphrase bool
	renewal    state.Renewal
	earlier    *state.Renewal // of the login that it replaces
}

func (c *stateSaveCommand) prepare(ctx context.Context, env *verb.Env) (*saving, error) {
	s := &saving{store: States(env), name: c.Name, passphrase: c.Passphrase || os.Getenv(passphraseVariable) != ""}
	switch old, err := s.store.Load(ctx, c.Name); {
	case err == nil:
		s.renewal, s.earlier = old.Renewal, &old.Renewal
	case !fault.Is(err, "state_not_found", "state_damaged", "key_unusable"):
		return nil, err
	}
	if len(c.Origins) > 0 {
		s.renewal.Only = nil
	}
	for typed := range strings.FieldsSeq(strings.Join(c.Origins, " ")) {
		address, _ := tab.Address(typed)
		named := origin.Of(address)
		if named == "" || strings.Contains(named, "*") {
			return nil, fault.Usage("bad_url", "%s is not an origin", quote.Text(typed)).WithHint("write it as in --origins https://example.com")
		}
		if !slices.Contains(s.renewal.Only, named) {
			s.renewal.Only = append(s.renewal.Only, named)
		}
	}
	return s, c.apply(env, &s.renewal)
}

func (s *saving) run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	capturing, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	handle, err := env.Tab(capturing)
	if err != nil {
		return verb.Result{}, err
	}
	login, leftOut, err := captureLogin(capturing, env, handle, s.renewal.Only)
	if err == nil && !login.Empty() {
		err = s.settleCheck(capturing, env, handle)
	}
	if err != nil {
		return verb.Result{}, err
	}
	login.Renewal = s.renewal
	data := stateData(s.name, login)
	said := "saved " + s.name + ": " + stateContent(data) + noteLeftOut(data, leftOut)
	if login.CheckURL == "" {
		said += "\nthis page cannot be loaded again to check the login; save with --check-url to have it checked"
	}
	return verb.ResultUnless(s.store.Save(ctx, s.name, login, lockFor(s.passphrase)), said, data)
}

// settleCheck makes the tab's page the check where none was named, and refuses to save what is plainly no login.
func (s *saving) settleCheck(ctx context.Context, env *verb.Env, handle session.Handle) error {
	now, err := loginSigns(ctx, env)
	if err != nil {
		return err
	}
	asks := now.SecondStep || (!now.SignOut && (now.Wall || now.SignIn))
	if old := s.earlier; old != nil && !old.Signs.Wall && !old.Signs.SecondStep && !old.Signs.SignIn && asks &&
		(origin.Of(now.URL) == origin.Of(old.CheckURL) || now.MidLogin()) {
		return notLoggedIn(s.name, "asks for a login")
	}
	renewal := &s.renewal
	// An address with a token in it works once, and a form's answer is not what its address gives.
	repeatable := origin.Of(now.URL) != "" && env.Secrets.Redact(secret.MaskURL(now.URL)) == now.URL && !env.Pool.Bookmarks.Trail(handle.Tab.ID).Posted(now.URL)
	wanted := renewal.Only == nil || slices.Contains(renewal.Only, origin.Of(now.URL))
	if renewal.CheckURL == "" && repeatable && wanted {
		renewal.CheckURL = now.URL
	}
	switch {
	case renewal.CheckURL == "" && renewal.CheckSelector != "":
		return selectorNeedsURL()
	case renewal.CheckURL != now.URL:
		return nil
	}
	renewal.Signs = now
	lost, err := missingSelector(ctx, env, *renewal)
	if lost != "" {
		return notLoggedIn(s.name, lost)
	}
	return err
}

func notLoggedIn(name, how string) error {
	return fault.Failed("not_logged_in", "the page %s, so %s was not saved", how, name).
		WithHint("log in first; to save it as it is, tabwire state delete %s and name no selector", name)
}

// captureLogin reads the login on some origins, or else on all that the tab passed through.
func captureLogin(ctx context.Context, env *verb.Env, handle session.Handle, origins []string) (*state.Login, []string, error) {
	if origins == nil {
		trail, err := env.Pool.Bookmarks.WholeTrail(ctx, handle)
		if err != nil {
			return nil, nil, err
		}
		origins = slices.DeleteFunc(slices.Clone(trail.Origins), func(each string) bool { return env.Allowed.Check(each) != nil })
	}
	for _, each := range origins {
		if err := env.Allowed.Check(each); err != nil {
			return nil, nil, fault.From(err).WithHint("name the allowed origins with --origins")
		}
	}
	headless, err := handle.Tab.Browser.Headless(ctx)
	if err != nil {
		return nil, nil, err
	}
	return state.Capture(ctx, handle.Tab, origins, !headless)
}
