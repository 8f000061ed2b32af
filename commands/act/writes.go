package act

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"tabwire/cdp/inflight"
	"tabwire/cdp/request"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks/record"
	"tabwire/refs"
)

// CheckingWrites runs what is no action but can send writes, as a script can. A playbook's step fails if one of them does.
func CheckingWrites(ctx context.Context, env *verb.Env, page *refs.Page, run func() error) (err error) {
	if env.Step != nil {
		page.Tab.WatchNetwork(page.Scope().Session)
	}
	// Outside a playbook too, so that its writes are not taken for the page's heartbeat.
	sent := page.Tab.Requests.Input(originsOf(env.Step), func() {
		if err = run(); err == nil && env.Step != nil {
			err = page.Tab.AwaitInput(ctx, env.Deadline)
		}
	})
	if env.Step == nil {
		return err
	}
	sent = withoutBeacons(sent, Result{})
	env.Step.Wrote = len(sent) > 0
	return cmp.Or(err, checkAnswers(env.Step, sent, 0))
}

// originsOf are those that a step's playbook names. The step may be nil.
func originsOf(step *verb.Step) []string {
	if step == nil {
		return nil
	}
	return step.Origins
}

// awaitWrites gives slow writes all the step's time, sees reads that look like a poll to their end, and adds what
// the answers set off to the outcome.
func awaitWrites(ctx context.Context, env *verb.Env, page *refs.Page, how refs.Acting, outcome *refs.Outcome) (err error) {
	how.Continues = true
	for err == nil && !outcome.TabClosed && page.Tab.Requests.InputUnsettled(env.Deadline) {
		var later refs.Outcome
		later, err = page.Act(ctx, how, func() error { return page.Tab.AwaitInput(ctx, env.Deadline) })
		outcome.Navigated, outcome.Status = outcome.Navigated || later.Navigated, cmp.Or(later.Status, outcome.Status)
		outcome.Dialogs, outcome.NewTabs = append(outcome.Dialogs, later.Dialogs...), append(outcome.NewTabs, later.NewTabs...)
		outcome.NetworkError, outcome.StillLoading = later.NetworkError, later.StillLoading
		outcome.TabClosed, outcome.Stalled = later.TabClosed, later.Stalled
	}
	return err
}

func withoutBeacons(sent []inflight.Write, action Result) []inflight.Write {
	return inflight.WithoutBeacons(sent, action.Element != nil && action.Element.Role == "link")
}

// checkAnswers fails a step whose write failed, or that led to an error page.
func checkAnswers(s *verb.Step, sent []inflight.Write, pageStatus int) error {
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
