package act

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"tabwire/cdp/request"
	"tabwire/cdp/tab"
	"tabwire/cdp/writes"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks/record"
	"tabwire/refs"
)

// trackWrites returns the tab's tracker. That of a step lasts for the run, and so learns what the page sends by itself.
func trackWrites(env *verb.Env, open *tab.Tab) (tracker *writes.Tracker, done func()) {
	if env.Step == nil || env.Step.Trackers == nil {
		tracker = writes.Track(open)
		return tracker, tracker.Close
	}
	if env.Step.Trackers[open] == nil {
		env.Step.Trackers[open] = writes.Track(open)
	}
	return env.Step.Trackers[open], func() {}
}

// CheckingWrites runs what is no action but can send writes, as a script can. A playbook's step fails if one of them does.
func CheckingWrites(ctx context.Context, env *verb.Env, run func() (verb.Result, error)) (verb.Result, error) {
	if env.Step == nil {
		return run()
	}
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	page.Tab.WatchNetwork(page.Scope().Session)
	tracker, done := trackWrites(env, page.Tab)
	defer done()
	tracker.Begin(env.Step.Origins)
	result, err := run()
	if err == nil {
		err = tracker.Await(ctx, env.Deadline)
	}
	sent := withoutBeacons(tracker.End(), Result{})
	env.Step.Wrote = len(sent) > 0
	return result, cmp.Or(err, checkAnswers(env.Step, sent, 0))
}

// awaitWrites gives slow writes all the step's time, and adds what their answers set off to the outcome.
func awaitWrites(ctx context.Context, env *verb.Env, page *refs.Page, tracker *writes.Tracker, how refs.Acting, outcome *refs.Outcome) (err error) {
	for err == nil && tracker.Pending() && !outcome.TabClosed && time.Now().Before(env.Deadline) {
		var later refs.Outcome
		later, err = page.Act(ctx, how, func() error { return tracker.Await(ctx, env.Deadline) })
		outcome.Navigated, outcome.Status = outcome.Navigated || later.Navigated, cmp.Or(later.Status, outcome.Status)
		outcome.Dialogs, outcome.NewTabs = append(outcome.Dialogs, later.Dialogs...), append(outcome.NewTabs, later.NewTabs...)
		outcome.NetworkError, outcome.StillLoading = later.NetworkError, later.StillLoading
		outcome.TabClosed, outcome.Stalled = later.TabClosed, later.Stalled
	}
	return err
}

// withoutBeacons drops the writes that a page sent on its way out, where the action's purpose lay elsewhere.
func withoutBeacons(sent []writes.Write, action Result) []writes.Write {
	if (action.Element != nil && action.Element.Role == "link") || slices.ContainsFunc(sent, writes.Write.Succeeded) {
		return slices.DeleteFunc(sent, func(write writes.Write) bool { return write.Left })
	}
	return sent
}

// checkAnswers fails a step whose write failed, or that led to an error page.
func checkAnswers(s *verb.Step, sent []writes.Write, pageStatus int) error {
	expected, _ := s.Values[record.ExpectStatusKey].([]string)
	allowed := func(status int) bool { return slices.Contains(expected, strconv.Itoa(status)) }
	refused := func(what string, status int) error {
		s.RefusedWith = status
		return fault.New("http_status", "%s status %d", what, status).WithHint("if that is meant, give the step %s: %d", record.ExpectStatusKey, status)
	}
	for _, write := range sent {
		label := fmt.Sprintf("the step's %s %s", request.Shown(write.Method), request.Shown(write.URL))
		switch {
		case write.Succeeded() || allowed(write.Status):
		case write.Status != 0:
			return refused(label+" was answered with", write.Status)
		default:
			return fault.New("write_unanswered", "%s got no answer (%s), so it may or may not have taken effect", label, cmp.Or(write.Error, "the time ran out")).
				WithHint("check on the site; timeout gives the step more time, and %s: 0 allows this", record.ExpectStatusKey)
		}
	}
	if pageStatus >= http.StatusBadRequest && !allowed(pageStatus) {
		return refused("the step led to a page with", pageStatus)
	}
	return nil
}
