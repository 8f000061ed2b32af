package player

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"tabwire/commands/dispatch"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/home"
)

// A failure shows this much of the page.
const failureViewChars = "2000"

// FailedPage returns what the page offered instead, or "" if it cannot be seen.
func (x *Executor) FailedPage(ctx context.Context, failure error) string {
	if x.env.Options.Quiet {
		return ""
	}
	result, _ := x.afterFailure(ctx, failure, "snapshot", "--max-chars", failureViewChars)
	return result.Text
}

// FailureShot saves the page that a run failed on, and returns its path, or "" if there is none.
func (x *Executor) FailureShot(ctx context.Context, failure error, folder, name string) string {
	if folder == "" {
		return ""
	}
	path := filepath.Join(folder, name)
	if os.MkdirAll(folder, home.FolderMode) != nil {
		return ""
	}
	if _, saved := x.afterFailure(ctx, failure, "screenshot", "--out", path); !saved {
		return ""
	}
	return path
}

// RemoveFailureShot deletes an earlier run's picture, which would pass for this one's.
func RemoveFailureShot(folder, name string) {
	if folder != "" {
		_ = os.Remove(filepath.Join(folder, name)) // There may be none.
	}
}

// afterFailure looks at the tab of the last step. It does its best: the failure that counts is the step's.
func (x *Executor) afterFailure(ctx context.Context, failure error, words ...string) (verb.Result, bool) {
	if len(x.used) == 0 || !slices.Contains([]int{fault.ExitFailed, fault.ExitLoginNeeded}, fault.From(failure).Exit) {
		return verb.Result{}, false
	}
	where := x.last
	where.Frame, where.Timeout, where.Quiet = "", verb.Duration(verb.ElementTimeout), false
	call, err := grammar.NewParser(x.env.Table).Line(words, where)
	if err != nil {
		return verb.Result{}, false
	}
	call.Step = &verb.Step{Routes: &x.routes} // Further steps may follow.
	result, err := dispatch.Run(ctx, x.env.Process, call)
	return result, err == nil
}
