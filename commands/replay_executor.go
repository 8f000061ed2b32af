package commands

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/vars"
	"tabwire/refs"
)

const summaryLimit = 200

// Step is the playbook step that a command is running as.
type Step struct {
	replay.Call

	// Drift is for the command to add to, where the page differs from the recording.
	Drift []replay.Drift

	reachedTab    bool
	sessionSuffix string
	executor      *stepExecutor
}

// stepExecutor runs a playbook's steps as commands of this process.
type stepExecutor struct {
	*playbookTabs

	// last is where the latest step ran, which after a failure is the page to show.
	last    Options
	parsers map[string]*stepParser
}

func newStepExecutor(tabs *playbookTabs) *stepExecutor {
	return &stepExecutor{playbookTabs: tabs, parsers: map[string]*stepParser{}}
}

func (x *stepExecutor) parse(name string, values playbooks.Values) (Invocation, error) {
	if x.parsers[name] == nil {
		parser, err := newStepParser(Lookup(name))
		if err != nil {
			return Invocation{}, err
		}
		x.parsers[name] = parser
	}
	return x.parsers[name].parse(values)
}

func (x *stepExecutor) Run(ctx context.Context, call replay.Call) (replay.Outcome, error) {
	invocation, err := x.parse(call.Verb.Name, call.Values)
	if err != nil {
		return replay.Outcome{}, err
	}
	step := &Step{Call: call, sessionSuffix: x.suffix}
	result, err := x.execute(ctx, invocation, step)
	outcome := replay.Outcome{Summary: x.summary(invocation.Verb, result.Text), Drift: step.Drift}
	if err == nil && call.WantsValue {
		if outcome.Value = result.Value; outcome.Value == nil {
			outcome.Value = result.Text
		}
		outcome.Value, err = vars.Decode([]byte(vars.JSON(outcome.Value)))
	}
	return outcome, err
}

func (x *stepExecutor) execute(ctx context.Context, invocation Invocation, step *Step) (Result, error) {
	step.executor = x
	options := invocation.Options
	options.Frame, options.Timeout, options.Quiet = step.Frame, Duration(step.Timeout), true
	invocation.Options, invocation.Step = x.optionsFor(options, step.Session), step
	if step.ScriptVars != nil {
		invocation.Globals = map[string]any{"vars": step.ScriptVars}
	}
	x.last = invocation.Options
	result, err := x.executeOnTab(ctx, invocation)
	// A frame or a popup that is not there is the page's doing, which optional and retry are for. The browser is fine.
	if fault.Is(err, "no_frame", "ambiguous_frame") || (options.Match != "" && fault.Is(err, "no_tab")) {
		failure := fault.From(err)
		err = fault.Failed(failure.Code, "%s", failure.Message).WithHint("%s", failure.Hint)
	}
	return result, step.needsLogin(result, err)
}

// summary puts a result on one line: for an action all that it caused, and else how it starts.
func (x *stepExecutor) summary(verb *Verb, text string) string {
	// Masking comes first, since a secret that is cut or spans lines is harder to find.
	first, rest, _ := strings.Cut(x.env.Secrets.Redact(text), "\n")
	if rest != "" && verb.Acts {
		// A hint says what to do next, which the playbook has settled.
		effects := slices.DeleteFunc(strings.Split(rest, "\n"), func(line string) bool { return strings.HasPrefix(line, "hint: ") })
		first = strings.Join(append([]string{first}, effects...), "; ")
	} else if rest != "" {
		first += " …"
	}
	return quote.Clip(first, summaryLimit)
}

func (x *stepExecutor) Holds(ctx context.Context, call replay.Call) (bool, error) {
	invocation, err := x.parse(call.Verb.Name, call.Values)
	if err != nil {
		return false, err
	}
	if call.Timeout == 0 {
		invocation.Command = atOnce{invocation.Command}
	}
	_, err = x.execute(ctx, invocation, &Step{Call: call})
	if _, differs := errors.AsType[*refs.Mismatch](err); differs || fault.Is(err, "no_frame") {
		return false, nil
	}
	return err == nil, err
}

// atOnce runs a command without waiting for the page to change. The page still has the usual time to answer.
type atOnce struct{ Command }

func (a atOnce) Run(ctx context.Context, env *Env) (Result, error) {
	if _, err := env.Tab(ctx); err != nil {
		return Result{}, err
	}
	env.patience = 0
	return a.Command.Run(ctx, env)
}

func (x *stepExecutor) Ask(ctx context.Context, prompt string, secret bool) (string, error) {
	return x.env.Ask(ctx, prompt, secret)
}
