package replay

import (
	"context"
	"maps"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// perform carries a step out once, and keeps its output.
func (r *run) perform(ctx context.Context, at place, step *playbooks.Step) (Outcome, error) {
	call, err := r.prepare(at, step)
	if err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	secret := false
	switch step.Verb.Name {
	case playbooks.ForEach, playbooks.Repeat, playbooks.Group, playbooks.Invoke:
		outcome, err = r.block(ctx, at, step, call)
	case playbooks.Set:
		outcome, secret, err = set(at, step)
	case playbooks.Ask:
		secret = call.Values["secret"] == true
		outcome, err = r.ask(ctx, at, call, secret)
	case playbooks.Fail:
		err = fault.Failed("playbook_failed", "%s", call.Values.Text("message")).WithHint("tabwire snapshot    # see the page")
	default:
		outcome, err = r.Executor.Run(ctx, call)
	}
	if err == nil && step.Output != "" {
		if at.initial[step.Output].Secret { // Declaring the variable secret is how a token from a page is masked.
			secret = true
			r.Secrets.conceal(outcome.Value)
		}
		at.scope[step.Output] = vars.Binding{Value: outcome.Value, Secret: secret, Found: step.Verb.Name != playbooks.Ask}
		at.publish(step.Output, outcome.Value)
	}
	return outcome, err
}

func (p place) publish(name string, value any) {
	if p.outputs[name] = value; p.round != nil {
		p.round[name] = value
	}
}

// block runs a step that has steps inside. Its timeout is for all of them together.
func (r *run) block(ctx context.Context, at place, step *playbooks.Step, call Call) (Outcome, error) {
	at.session, at.frame = call.Session, call.Frame
	if call.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, call.Timeout)
		defer cancel()
	}
	switch step.Verb.Name {
	case playbooks.ForEach:
		return r.forEach(ctx, at, step)
	case playbooks.Repeat:
		most, _ := call.Values["max"].(int)
		return r.repeat(ctx, at, step, most)
	case playbooks.Invoke:
		return r.invokeStep(ctx, at, step)
	}
	return Outcome{}, r.steps(ctx, at, step.Steps)
}

func (r *run) invokeStep(ctx context.Context, at place, step *playbooks.Step) (Outcome, error) {
	given, err := resolveEach(at.scope, step.Args.Get("vars"))
	if err != nil {
		return Outcome{}, err
	}
	outputs, err := r.invoke(ctx, at, step.Invokes, given)
	if step.Output == "" {
		for name, value := range outputs {
			if _, own := at.scope[name]; !own {
				at.publish(name, value)
			}
		}
	}
	return Outcome{Summary: step.Invokes.Name, Value: outputs}, err
}

func (r *run) invoke(ctx context.Context, at place, book *playbooks.Playbook, given vars.Scope) (map[string]any, error) {
	active, err := r.activate(ctx, book, given, at.activation)
	if err != nil {
		return nil, err
	}
	at.activation, at.keepGoing, at.round = active, book.KeepGoing, nil
	return active.outputs, r.steps(ctx, at, book.Steps)
}

func set(at place, step *playbooks.Step) (outcome Outcome, secret bool, err error) {
	assignments := step.Args.Get("vars")
	name := step.Args.Text("var")
	if name != "" {
		assignments = map[string]any{name: step.Args.Get("value")}
	}
	resolved, err := resolveEach(at.scope, assignments)
	maps.Copy(at.scope, resolved)
	summary := strings.Join(slices.Sorted(maps.Keys(resolved)), ", ")
	return Outcome{Summary: summary, Value: resolved[name].Value}, resolved[name].Secret, err
}

// resolveEach resolves a mapping name by name, so that one secret does not make its neighbours secret.
func resolveEach(scope vars.Scope, mapping any) (vars.Scope, error) {
	trees, _ := mapping.(map[string]any)
	resolved := vars.Scope{}
	for name, tree := range trees {
		bound, err := scope.Resolve(tree)
		if err != nil {
			return nil, err
		}
		resolved[name] = bound
	}
	return resolved, nil
}

func (r *run) ask(ctx context.Context, at place, call Call, secret bool) (Outcome, error) {
	prompt := r.Secrets.Redactor.Redact(call.Values.Text("prompt"))
	answer, err := r.Executor.Ask(ctx, prompt, secret)
	if err != nil {
		return Outcome{}, err
	}
	if secret {
		r.Secrets.conceal(answer)
	}
	if name := call.Values.Text("var"); name != "" {
		at.scope[name] = vars.Binding{Value: answer, Secret: secret}
	}
	return Outcome{Summary: prompt, Value: answer}, nil
}
