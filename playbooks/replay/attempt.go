package replay

import (
	"context"
	"time"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// The pause before a retry doubles, to give a struggling server room.
const (
	firstRetryPause   = 100 * time.Millisecond
	longestRetryPause = 5 * time.Second
)

// ifDue runs a step unless its condition says not to.
func (r *run) ifDue(ctx context.Context, at place, step *playbooks.Step, result *StepResult) (Outcome, error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	if step.If != nil {
		due, err := r.holds(ctx, at, step, step.If)
		if err != nil || !due {
			result.Status = Skipped
			return Outcome{}, err
		}
	}
	pause := firstRetryPause
	for try := 0; ; try++ {
		inner := at
		inner.forgiven = at.forgiven || step.Optional || try < step.Retry
		outcome, err := r.withLogin(ctx, inner, step)
		if err == nil || try == step.Retry || !isOrdinary(err) {
			return outcome, err
		}
		select {
		case <-ctx.Done():
			return outcome, ctx.Err()
		case <-time.After(pause):
		}
		result.Tries, pause = try+2, min(2*pause, longestRetryPause)
	}
}

// withLogin runs a step, and once more after its on_auth_required playbook if it needs a login.
func (r *run) withLogin(ctx context.Context, at place, step *playbooks.Step) (Outcome, error) {
	if step.Login == nil {
		return r.perform(ctx, at, step)
	}
	first := at
	first.renewable = true
	outcome, err := r.perform(ctx, first, step)
	if !needsLogin(err) {
		return outcome, err
	}
	given := vars.Scope{}
	for _, name := range step.Login.Inputs {
		if name != playbooks.BaseURLVar {
			restore(given, at.scope, name)
		}
	}
	login, err := at.onTabOf(step)
	if err != nil {
		return Outcome{}, err
	}
	login.path += ".login"
	if _, err := r.invoke(ctx, login, step.Login, given); err != nil {
		return Outcome{}, err
	}
	return r.perform(ctx, at, step)
}

// holds judges a condition of a step, in that step's session and frame.
func (r *run) holds(ctx context.Context, at place, step *playbooks.Step, condition *playbooks.Condition) (bool, error) {
	if condition.Check == nil {
		if _, set := at.scope[condition.Var.Name]; !set {
			return condition.Negated, nil // The step that sets it was skipped, or was optional and failed.
		}
		bound, err := at.scope.Lookup(condition.Var)
		return vars.Truthy(bound.Value) != condition.Negated, err
	}
	at, err := at.onTabOf(step)
	if err != nil {
		return false, err
	}
	call, err := r.prepare(at, condition.Check)
	if err != nil {
		return false, err
	}
	holds, err := r.Executor.Holds(ctx, call)
	return holds != condition.Negated, err
}

// onTabOf returns the place with a step's own session and frame.
func (p place) onTabOf(step *playbooks.Step) (place, error) {
	for _, arg := range step.Args {
		field := map[string]*string{"session": &p.session, "frame": &p.frame}[arg.Key.Name]
		if field == nil {
			continue
		}
		filled, err := p.fill(arg, step.Args)
		if err != nil {
			return p, err
		}
		*field = vars.Text(filled.Value)
	}
	return p, nil
}
