package logins

import (
	"context"
	"os"
	"slices"
	"strings"

	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/login"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/session"
	"tabwire/session/cookies"
	"tabwire/session/state"
)

type stateSaveCommand struct {
	StateArg
	Origins []string `step:"local" placeholder:"LIST" help:"Save these origins, not those that the session passed through."`
	RenewalFlags
	Force bool `help:"Replace another site's login of this name, and drop its check and playbook."`
}

func (c *stateSaveCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	saving, err := c.prepare(ctx, env)
	if err != nil {
		return verb.Result{}, err
	}
	said, data, err := saving.run(ctx, env)
	return verb.ResultUnless(err, said, data)
}

// saving is a save whose input has been checked.
type saving struct {
	*stateSaveCommand
	store   state.Store
	only    []string // the origins that the flags name
	renewal state.Renewal
	earlier *state.Login // the one that it replaces
}

func (c *stateSaveCommand) prepare(ctx context.Context, env *verb.Env) (s *saving, err error) {
	s = &saving{stateSaveCommand: c, store: States(env)}
	if s.earlier, err = s.store.Load(ctx, c.Name); err != nil && !fault.Is(err, "state_not_found", "state_damaged", "damaged_file") {
		return nil, err
	}
	for typed := range strings.FieldsSeq(strings.Join(c.Origins, " ")) {
		address, _ := tab.Address(typed)
		named := origin.Of(address)
		if named == "" || strings.Contains(named, "*") {
			return nil, fault.New("bad_url", "%s is not an origin", quote.Text(typed)).WithHint("write it as in --origins https://example.com")
		}
		if !slices.Contains(s.only, named) {
			s.only = append(s.only, named)
		}
	}
	return s, s.planRenewal(env)
}

// planRenewal puts the flags on top of the earlier login's settings.
func (s *saving) planRenewal(env *verb.Env) error {
	if s.renewal = (state.Renewal{}); s.earlier != nil {
		s.renewal = s.earlier.Renewal
	}
	if s.only != nil {
		s.renewal.Only = s.only
	}
	return s.apply(env, &s.renewal)
}

// checkSameSite refuses to replace another site's login. With --force, nothing of that one is kept.
func (s *saving) checkSameSite(ctx context.Context, env *verb.Env, handle session.Handle) error {
	if s.earlier == nil {
		return nil
	}
	origins, err := originsToSave(ctx, env, handle, s.renewal.Only)
	if err != nil {
		return err
	}
	info, err := handle.Tab.Info(ctx)
	if err != nil {
		return err
	}
	// Two sites may share a provider of single sign-on, so an origin in common says too little.
	here, site := origin.Of(info.URL), s.earlier.Site()
	if slices.Contains(origins, site) && (s.only != nil || here == "" || s.earlier.Covers(here)) {
		return nil
	}
	if !s.Force {
		return fault.New("state_exists", "%s is the saved login of %s, and this would replace it with another site's", s.Name, quote.Line(site)).
			WithHint("tabwire state save OTHER-NAME    # or add --force to replace it")
	}
	s.earlier = nil
	return s.planRenewal(env)
}

func (s *saving) run(ctx context.Context, env *verb.Env) (said string, data stateData, err error) {
	capturing, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	handle, err := env.Tab(capturing)
	if err == nil {
		err = s.checkSameSite(capturing, env, handle)
	}
	if err != nil {
		return "", data, err
	}
	login, leftOut, err := captureLogin(capturing, env, handle, s.renewal.Only)
	if err == nil && !login.Empty() {
		err = s.settleCheck(capturing, env, handle)
	}
	if err != nil {
		return "", data, err
	}
	login.Renewal = s.renewal
	// Unlike a cookie, a passkey that is lost cannot be had again by logging in.
	if s.earlier != nil && len(login.Passkeys) == 0 {
		login.Passkeys = s.earlier.Passkeys
	}
	data = describeState(s.Name, login)
	data.LeftOut = leftOut
	said = "saved " + s.Name + ": " + stateContent(data) + leftOutLine(leftOut)
	if login.CheckURL == "" {
		said += "\nthis page cannot be loaded again to check the login; save with --check-url to have it checked"
	}
	return said, data, s.store.Save(ctx, s.Name, login, lockFor(s.Passphrase || os.Getenv(passphraseVariable) != ""))
}

// settleCheck makes the tab's page the check where none was named, and refuses to save what is plainly no login.
func (s *saving) settleCheck(ctx context.Context, env *verb.Env, handle session.Handle) error {
	shown, err := readLogin(ctx, env)
	if err != nil {
		return err
	}
	now := shown.Signs
	asks := now.SecondStep || (!now.SignOut && (now.Wall || now.SignIn))
	if old := s.earlier; old != nil && !old.Signs.Wall && !old.Signs.SecondStep && !old.Signs.SignIn && asks &&
		(origin.Of(now.URL) == origin.Of(old.CheckURL) || now.MidLogin()) {
		return notLoggedIn(s.Name, "asks for a login")
	}
	renewal := &s.renewal
	// An address with a token in it works once, and a form's answer is not what its address gives.
	repeatable := origin.Of(now.URL) != "" && env.Secrets.Redact(secret.MaskURL(now.URL)) == now.URL && !env.Pool.Bookmarks.History(handle.Tab.ID).Posted(now.URL)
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
	if renewal.Signs = now; renewal.CheckSelector == "" {
		return nil
	}
	verdict, _, err := checkPage(ctx, env, *renewal)
	if err == nil && verdict.Answer == login.No {
		return notLoggedIn(s.Name, verdict.How)
	}
	return err
}

func notLoggedIn(name, how string) error {
	return fault.New("not_logged_in", "the page %s, so %s was not saved", how, name).
		WithHint("log in first; to save it as it is, tabwire state delete %s and name no selector", name)
}

// originsToSave are those that were named, or else all that the tab passed through. Saving visits each, so it keeps
// to the sites that a share gives out already.
func originsToSave(ctx context.Context, env *verb.Env, handle session.Handle, named []string) ([]string, error) {
	for _, each := range named {
		if err := env.Allowed.Check(each); err != nil {
			return nil, fault.From(err).WithHint("name the allowed origins with --origins")
		}
		if err := cookies.CheckShared(ctx, handle.Tab, each); err != nil {
			return nil, err
		}
	}
	if named != nil {
		return named, nil
	}
	history, err := env.Pool.Bookmarks.WholeHistory(ctx, handle)
	return slices.DeleteFunc(history.Origins, func(each string) bool {
		return env.Allowed.Check(each) != nil || fault.Is(cookies.CheckShared(ctx, handle.Tab, each), "not_shared")
	}), err
}

func captureLogin(ctx context.Context, env *verb.Env, handle session.Handle, named []string) (*state.Login, []string, error) {
	origins, err := originsToSave(ctx, env, handle, named)
	if err != nil {
		return nil, nil, err
	}
	headless, err := handle.Tab.Browser.Headless(ctx)
	if err != nil {
		return nil, nil, err
	}
	captured, leftOut, err := state.Capture(ctx, handle.Tab, origins, !headless)
	if err == nil {
		captured.Passkeys, err = passkeysFor(env, handle, origins)
	}
	return captured, leftOut, err
}
