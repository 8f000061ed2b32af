package player

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"tabwire/cdp/intercept"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks/record"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/vars"
	"tabwire/refs"
)

const summaryLimit = 200

// Executor runs a playbook's steps as commands of this process.
type Executor struct {
	*Tabs

	// BeforeActing, if set, is called before each step that may change something on a site, and can stop the run.
	BeforeActing func() error
	// Acted is set by each step that may have done so.
	Acted bool
	// Wrote is set by each step that sent a write to the site, and Unanswered if one got no answer.
	Wrote, Unanswered bool

	// last is where the latest step ran, which after a failure is the page to show.
	last      verb.Options
	routes    intercept.Routes
	steps     *grammar.Parser
	rematches rematches
	visits    *visits
	watch     *watch // set during Play
	loggedIn  bool
}

// NewExecutor is for one run at a time.
func NewExecutor(tabs *Tabs) *Executor {
	return &Executor{Tabs: tabs, steps: grammar.NewParser(tabs.env.Table), rematches: rematches{}, visits: newVisits()}
}

func (x *Executor) Run(ctx context.Context, call replay.Call) (replay.Outcome, error) {
	drift := x.rematches.redirect(&call)
	invocation, err := x.steps.Step(call.Verb.Name, call.Values)
	if err = cmp.Or(x.keepToWeb(call), err); err != nil {
		return replay.Outcome{}, err
	}
	effect := effectOf(invocation.Verb, call.Values)
	if effect != harmless && x.BeforeActing != nil {
		if err := x.BeforeActing(); err != nil {
			return replay.Outcome{}, replay.Fatal(err)
		}
	}
	step := &verb.Step{Call: call, SessionSuffix: x.suffix, Drift: drift}
	result, err := x.execute(ctx, invocation, step)
	err = x.visits.end(step, invocation.Verb.Leaves, result, err)
	x.rematches.note(call, step.Drift)
	x.Acted = x.Acted || effect.mayHaveActed(step, err)
	x.Wrote, x.Unanswered = x.Wrote || step.Wrote, x.Unanswered || fault.Is(err, "write_unanswered")
	if err == nil {
		err = checkSent(step)
	}
	outcome := replay.Outcome{Summary: x.summary(invocation.Verb, result.Text), Drift: step.Drift}
	if err == nil && call.WantsValue {
		_, outcome.SavedFile = result.Value.(verb.FilePath)
		if outcome.Value = result.Value; outcome.Value == nil {
			outcome.Value = result.Text
		}
		outcome.Value, err = vars.Decode([]byte(vars.JSON(outcome.Value)))
	}
	return outcome, err
}

func (x *Executor) execute(ctx context.Context, invocation verb.Invocation, step *verb.Step) (verb.Result, error) {
	step.Routes = &x.routes
	options := invocation.Options
	options.Frame, options.Timeout, options.Quiet = step.Frame, verb.Duration(step.Timeout), true
	invocation.Options, invocation.Step = x.optionsFor(options, step.Session), step
	if step.ScriptVars != nil {
		invocation.Globals = map[string]any{"vars": step.ScriptVars}
	}
	x.last, invocation.OnTab = invocation.Options, x.onTab
	result, err := x.executeOnTab(ctx, invocation)
	if x.watch != nil {
		for _, opened := range result.Report.NewTabs {
			x.watch.popups[opened.ID] = true
		}
	}
	// A frame or a popup that is not there is the page's doing, which optional and retry are for. The browser is fine.
	if fault.Is(err, "no_frame", "ambiguous_frame") || (options.Match != "" && fault.Is(err, "no_tab")) {
		failure := *fault.From(err)
		failure.Exit, err = fault.ExitFailed, &failure
	}
	return result, asLoginFailure(step, result, err)
}

// summary puts a result on one line: for an action all that it caused, and else how it starts.
func (x *Executor) summary(row *verb.Verb, text string) string {
	// Masking comes first, since a secret that is cut or spans lines is harder to find.
	first, rest, _ := strings.Cut(x.env.Secrets.Redact(text), "\n")
	if rest != "" && row.Acts {
		first += "; " + strings.ReplaceAll(rest, "\n", "; ")
	} else if rest != "" {
		first += " …"
	}
	return quote.Clip(first, summaryLimit)
}

// Holds answers a condition. Without a timeout it looks once.
func (x *Executor) Holds(ctx context.Context, call replay.Call) (bool, error) {
	invocation, err := x.steps.Step(call.Verb.Name, call.Values)
	if err != nil {
		return false, err
	}
	if call.Timeout == 0 {
		invocation.Command = atOnce{invocation.Command}
	}
	_, err = x.execute(ctx, invocation, &verb.Step{Call: call})
	if _, differs := errors.AsType[*refs.Mismatch](err); differs || fault.Is(err, "no_frame") {
		return false, nil
	}
	return err == nil, err
}

// atOnce runs a command without waiting for the page to change. The page still has the usual time to answer.
type atOnce struct{ verb.Command }

func (a atOnce) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if _, err := env.Tab(ctx); err != nil {
		return verb.Result{}, err
	}
	env.ElementTimeout = 0
	return a.Command.Run(ctx, env)
}

// Ask gets a variable from the person.
func (x *Executor) Ask(ctx context.Context, prompt string, secret bool) (string, error) {
	return x.env.Ask(ctx, prompt, secret)
}

// asLoginFailure turns a wall into the failure that a step's on_auth_required answers. Other steps may well mean to be
// on a login page.
func asLoginFailure(s *verb.Step, result verb.Result, err error) error {
	refused := cmp.Or(s.RefusedWith, result.Report.Status) == http.StatusUnauthorized && fault.Is(err, "http_status")
	if s.Renewable && (refused || result.Report.NeedsPerson()) {
		return fault.New("auth_required", "the site asks for a login").WithHint("check the playbook that on_auth_required names")
	}
	return err
}

// checkSent fails a step that was to write to the site and did not, as when a form's own checks hold it back.
func checkSent(s *verb.Step) error {
	if s.Values[record.ExpectWriteKey] == true && !s.Wrote {
		return fault.New("nothing_sent", "the step sent nothing to the site, though it has %s", record.ExpectWriteKey).
			WithHint("look for a message on the page; if nothing need be sent, remove that key")
	}
	return nil
}
