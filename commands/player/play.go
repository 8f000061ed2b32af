package player

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"

	"tabwire/cdp/intercept"
	"tabwire/cdp/monitor"
	"tabwire/commands/evidence"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/record"
	"tabwire/playbooks/replay"
)

// Play is a run whose pages are watched. The runner needs no executor.
type Play struct {
	replay.Runner

	Book  *playbooks.Playbook
	Given playbooks.Given
	// State is a saved login to start from.
	State    string
	Evidence *evidence.Run
	// OnFailure is called at the first step that fails, before later steps and finally change the page.
	OnFailure func(failure error)
}

// watch follows the pages of one run.
type watch struct {
	monitor.Monitor
	evidence *evidence.Run
	// popups are the tabs that steps have opened, by id.
	popups map[string]bool
	meant  atomic.Pointer[meantFailures]
	// during is what the pages did during the step that has just ended.
	during monitor.Activity
}

// meantFailures are the failed requests that a playbook has asked for.
type meantFailures struct {
	routes   intercept.Routes
	statuses []string
}

// Play runs a playbook, and reports with each step what went wrong in its pages.
func (x *Executor) Play(ctx context.Context, play Play) (report replay.Report, err error) {
	defer func() { play.Evidence.End(report.Events, err) }()
	if err := x.logIn(ctx, play.State); err != nil {
		return replay.Report{}, err
	}
	w := &watch{evidence: play.Evidence, popups: map[string]bool{}}
	w.Details, w.Meant = play.Evidence.WantsDetails(), w.isMeant
	x.watch = w
	defer func() {
		x.watch = nil
		w.Close()
	}()
	runner, failed := play.Runner, false
	runner.Executor, runner.PageErrors = x, w.pageErrors
	runner.OnStep = func(step replay.StepResult) {
		pages := evidence.Pages{Activity: w.during}
		if step.Status == replay.Failed {
			pages.Unanswered = w.Unanswered()
		}
		if play.OnStep != nil {
			play.OnStep(step)
		}
		if play.Evidence.Step(ctx, step, pages); step.Status == replay.Failed && !failed && play.OnFailure != nil {
			failed = true
			play.OnFailure(step.Error)
		}
	}
	return runner.Run(ctx, play.Book, play.Given)
}

// logIn loads a saved login once for these tabs, with its check and renewal.
func (x *Executor) logIn(ctx context.Context, state string) error {
	if state == "" || x.loggedIn {
		return nil
	}
	invocation, err := x.steps.Line([]string{"state", "load", "--", state}, verb.Options{})
	if err == nil {
		invocation.Given = nil // It is no command of the user's, for the action log.
		_, err = x.execute(ctx, invocation, &verb.Step{})
	}
	if x.loggedIn = err == nil; err != nil {
		return LoginError{fault.Reworded(err, "--state: ", "")}
	}
	return nil
}

// LoginError says that a run did not begin, since its saved login could not be loaded.
type LoginError struct{ error }

func (e LoginError) Unwrap() error { return e.error }

func (x *Executor) onTab(ctx context.Context, env *verb.Env) error {
	if outer := x.env.OnTab; outer != nil { // This run is itself a step of a batch.
		if err := outer(ctx, env); err != nil {
			return err
		}
	}
	x.visits.begin(ctx, env)
	w := x.watch
	if w == nil {
		return nil
	}
	meant := &meantFailures{routes: env.Setup().Routes}
	if meant.statuses, _ = env.Step.Values[record.ExpectStatusKey].([]string); env.Step.Renewable {
		meant.statuses = append(slices.Clip(meant.statuses), strconv.Itoa(http.StatusUnauthorized))
	}
	w.meant.Store(meant)
	if err := w.Watch(ctx, env.Handle.Tab, w.popups[env.Handle.Tab.ID]); err != nil {
		return err
	}
	return w.evidence.OnTab(ctx, env)
}

func (w *watch) isMeant(request monitor.Request) bool {
	meant := w.meant.Load()
	routed := meant.routes.Decide(intercept.Request{Method: request.Method, URL: request.Address})
	return routed.Mock != nil || routed.Block != nil || slices.Contains(meant.statuses, strconv.Itoa(request.Status))
}

func (w *watch) pageErrors() (found replay.PageErrors) {
	w.during = w.Take()
	for _, exception := range w.during.Exceptions {
		found.Exceptions, found.Sources = append(found.Exceptions, exception.Thrown()), append(found.Sources, exception.Source)
	}
	for _, request := range w.during.Failed {
		found.FailedRequests = append(found.FailedRequests, replay.FailedRequest{Method: request.Method, URL: request.URL, Status: request.Status, Error: request.Error})
	}
	return found
}
