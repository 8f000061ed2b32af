package replay

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// loop runs the rounds of a step. If the step has an output, that is the list of each round's outputs.
type loop struct {
	run     *run
	at      place
	step    *playbooks.Step
	count   int
	outputs []any
	parts   vars.Binding
	size    int
}

func (l *loop) next(ctx context.Context) error {
	l.count++
	at := l.at
	at.path += "[" + strconv.Itoa(l.count) + "]"
	if l.step.Output == "" {
		return l.run.steps(ctx, at, l.step.Steps)
	}
	at.round = vars.Scope{}
	err := l.run.steps(ctx, at, l.step.Steps)
	if err == nil {
		round := asMapping(at.round)
		l.outputs = append(l.outputs, round.Value)
		l.parts.Inherit(round)
		l.size, err = vars.AddSize(l.size, []any{round.Value})
	}
	return err
}

func (l *loop) outcome() Outcome {
	summary := fmt.Sprintf("%d rounds", l.count)
	if l.count == 1 {
		summary = "1 round"
	}
	return Outcome{Summary: summary, Value: append([]any{}, l.outputs...), parts: l.parts}
}

func (r *run) forEach(ctx context.Context, at place, step *playbooks.Step) (Outcome, error) {
	source, err := at.scope.Resolve(step.Args.Get("items"), vars.Plain)
	if err != nil {
		return Outcome{}, err
	}
	// --var and CSV can give a list only as JSON text.
	if text, isText := source.Value.(string); isText && json.Valid([]byte(text)) {
		source.Value, _ = vars.Decode([]byte(text))
	}
	items, isList := source.Value.([]any)
	if !isList {
		return Outcome{}, fault.New("wrong_type", "items is not a list").
			WithHint(`name the list inside it, as in "{found[orders]}", or give JSON: --var 'ids=["a","b"]'`)
	}
	name, outer := step.Args.Text("var"), vars.Scope{}
	restore(outer, at.scope, name)
	defer restore(at.scope, outer, name)
	rounds := loop{run: r, at: at, step: step}
	for _, item := range items {
		at.scope[name] = vars.Binding{Value: item, Secret: source.Secret, FromPage: source.FromPage}
		if err := rounds.next(ctx); err != nil {
			return Outcome{}, err
		}
	}
	return rounds.outcome(), nil
}

func (r *run) repeat(ctx context.Context, at place, step *playbooks.Step, most int) (Outcome, error) {
	rounds := loop{run: r, at: at, step: step}
	for rounds.count < most {
		if err := rounds.next(ctx); err != nil {
			return Outcome{}, err
		}
		if step.Until != nil {
			if done, err := r.holds(ctx, at, step, step.Until); err != nil || done {
				return rounds.outcome(), err
			}
		}
	}
	if step.Until != nil {
		return Outcome{}, fault.New("repeat_exhausted", "until still does not hold after %d rounds", most).
			WithHint("raise max, or check the condition")
	}
	return rounds.outcome(), nil
}
