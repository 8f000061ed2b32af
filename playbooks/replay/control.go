package replay

import (
	"cmp"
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
	switch step.Verb.Name {
	case playbooks.ForEach, playbooks.Repeat, playbooks.Group, playbooks.Invoke:
		outcome, err = r.block(ctx, at, step, call)
	case playbooks.Set:
		outcome, err = r.set(at, step)
	case playbooks.Ask:
		outcome, err = r.ask(ctx, at, call)
	case playbooks.Fail:
		err = fault.New("playbook_failed", "%s", call.Values.Text("message")).WithHint("tabwire snapshot    # see the page")
	default:
		outcome, err = r.Executor.Run(ctx, call)
		outcome.parts.FromPage = !outcome.SavedFile
	}
	if err != nil || step.Output == "" {
		return outcome, err
	}
	if err := r.memory.hold(at.activation, step.Output, outcome.Value); err != nil {
		return outcome, err
	}
	output := vars.Binding{Value: outcome.Value}
	if output.Inherit(outcome.parts); at.initial[step.Output].Secret { // Declaring the variable secret is how a token from a page is masked.
		output.Secret = true
		r.Secrets.conceal(outcome.Value)
	}
	at.scope[step.Output] = output
	at.publish(step.Output, output)
	return outcome, nil
}

func (p place) publish(name string, output vars.Binding) {
	if p.outputs[name] = output; p.round != nil {
		p.round[name] = output
	}
}

// asMapping makes one value of several outputs.
func asMapping(outputs vars.Scope) (whole vars.Binding) {
	mapping := make(map[string]any, len(outputs))
	for name, output := range outputs {
		mapping[name] = output.Value
		whole.Inherit(output)
	}
	whole.Value = mapping
	return whole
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
	for name, output := range outputs {
		if _, own := at.scope[name]; !own && step.Output == "" {
			at.publish(name, output)
			err = cmp.Or(err, r.memory.hold(at.activation, name, output.Value))
		}
	}
	whole := asMapping(outputs)
	return Outcome{Summary: step.Invokes.Name, Value: whole.Value, parts: whole}, err
}

func (r *run) invoke(ctx context.Context, at place, book *playbooks.Playbook, given vars.Scope) (vars.Scope, error) {
	active, err := r.activate(ctx, book, given, at.activation)
	if err != nil {
		return nil, err
	}
	defer r.memory.release(active)
	for name, bound := range given {
		if err := r.memory.hold(active, name, bound.Value); err != nil {
			return nil, err
		}
	}
	at.activation, at.keepGoing, at.round = active, book.KeepGoing, nil
	return active.outputs, r.finally(ctx, at, r.steps(ctx, at, book.Steps))
}

// assignments returns what a set step gives to each variable.
func assignments(step *playbooks.Step) map[string]any {
	if name := step.Args.Text("var"); name != "" {
		return map[string]any{name: step.Args.Get("value")}
	}
	several, _ := step.Args.Get("vars").(map[string]any)
	return several
}

func (r *run) set(at place, step *playbooks.Step) (Outcome, error) {
	resolved, err := resolveEach(at.scope, assignments(step))
	for name, bound := range resolved {
		err = cmp.Or(err, r.memory.hold(at.activation, name, bound.Value))
	}
	if err != nil {
		return Outcome{}, err
	}
	maps.Copy(at.scope, resolved)
	single := resolved[step.Args.Text("var")]
	return Outcome{Summary: strings.Join(slices.Sorted(maps.Keys(resolved)), ", "), Value: single.Value, parts: single}, nil
}

// resolveEach resolves a mapping name by name, so that one secret does not make its neighbours secret.
func resolveEach(scope vars.Scope, mapping any) (vars.Scope, error) {
	trees, _ := mapping.(map[string]any)
	resolved, total := vars.Scope{}, 0
	for name, tree := range trees {
		bound, err := scope.Resolve(tree, vars.Plain)
		if err == nil {
			total, err = vars.AddSize(total, bound.Value)
		}
		if err != nil {
			return nil, err
		}
		resolved[name] = bound
	}
	return resolved, nil
}

func (r *run) ask(ctx context.Context, at place, call Call) (Outcome, error) {
	prompt, secret := r.Secrets.Redactor.Redact(call.Values.Text("prompt")), call.Values["secret"] == true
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
	return Outcome{Summary: prompt, Value: answer, parts: vars.Binding{Secret: secret}}, nil
}
