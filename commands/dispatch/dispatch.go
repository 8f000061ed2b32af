// Package dispatch runs a command: it starts the clock, calls the verb, and adds what holds for every command.
package dispatch

import (
	"cmp"
	"context"
	"runtime/debug"
	"strings"
	"time"

	"tabwire/cdp/allowlist"
	"tabwire/commands/connect"
	"tabwire/commands/logging"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/waits"
	"tabwire/refs"
)

// Run runs one command under its deadline. Every command passes through here, from whichever interface.
func Run(ctx context.Context, process *verb.Process, call verb.Invocation) (result verb.Result, err error) {
	// Go's own exit status for a panic is 2, which here means drift.
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New("internal", "tabwire crashed: %v\n%s", cause, debug.Stack()).WithHint("this is a bug in tabwire; please report it")
		}
	}()
	env, err := verb.NewEnv(process, call)
	if err != nil {
		return verb.Result{}, err
	}
	if call.Verb.Clock != verb.OwnClock {
		var cancel context.CancelFunc
		ctx, cancel = env.StartClock(ctx, call.Verb.Clock)
		defer cancel()
	}
	recall, err := recallOf(call.Step)
	if err != nil {
		return verb.Result{}, err
	}
	if recall != nil {
		env.Capture = &refs.Capture{Recall: recall}
	}
	entry := logging.Begin(env)
	result, err = call.Command.Run(ctx, env)
	err = cmp.Or(err, process.Tabs.KeepPasskeys(env.Handle))
	result, err = reportBlocked(ctx, env, result, diagnose(ctx, env, err))
	if call.Step != nil {
		call.Step.ReachedTab = env.Handle != nil
	}
	noticeSecrets(env, result)
	if recall != nil {
		reportDrift(env, recall)
	}
	entry.End(ctx, result, err)
	return result, err
}

// diagnose looks for a cause outside the page: a link that is slow, or a browser that is too old.
func diagnose(ctx context.Context, env *verb.Env, err error) error {
	if err == nil || env.Handle == nil || env.Handle.Tab == nil || env.Verb.Clock == verb.OwnClock {
		return err
	}
	// A command ends within two seconds of its deadline, and a question with little time would blame a sound link.
	const latest = 1800 * time.Millisecond
	timeout := min(time.Until(env.Deadline.Add(latest)), waits.Grace)
	if timeout < waits.Grace/2 {
		return err
	}
	asking, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	open := env.Handle.Tab
	return open.Browser.BlameBuild(asking, open.Browser.BlameLink(asking, open.Session, err))
}

// noticeSecrets has the redactor look at a step's result while the tab is still on its page. It is printed later.
func noticeSecrets(env *verb.Env, result verb.Result) {
	if env.InSequence() && env.Handle != nil && !env.Secrets.Empty() {
		env.Secrets.Redact(result.Text)
	}
}

// reportBlocked adds what the allow list stopped to a command's outcome. Of a tab that has got outside all the same, as by
// a script's history.back(), nothing is shown.
func reportBlocked(ctx context.Context, env *verb.Env, result verb.Result, err error) (verb.Result, error) {
	if env.Guard == nil || env.Handle == nil || len(env.Allowed) == 0 {
		return result, err
	}
	stopped := env.Guard.Finish(ctx)
	asking, cancel := waits.WithGrace(ctx)
	defer cancel()
	if outside := connect.RefuseIfOutside(asking, env.Handle.Tab, env.Allowed); fault.Is(outside, allowlist.Code) {
		return verb.Result{}, cmp.Or(stopped.Navigation, err, outside)
	}
	if len(stopped.Sites) > 0 && env.Verb.Acts && result.HasData() {
		result.Report.BlockedRequests = stopped.Sites
		// The view is a person's or a model's to read; a value on stdout may be a script's.
		if result.Report.View != nil {
			result.Text += "\nblocked requests to " + strings.Join(stopped.Sites, ", ") + " (outside the allowed domains)"
		}
	}
	return result, cmp.Or(stopped.Navigation, err)
}
