package playbook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"tabwire/commands/evidence"
	"tabwire/commands/output"
	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/suite"
	"tabwire/playbooks/verdict"
)

const maxRetries = 10

type testCommand struct {
	Paths []string `arg:"" sep:"none" name:"path" help:"A playbook, or a folder of them."`
	VarFlags
	Parallel *int        `placeholder:"N" help:"Run this many tests at once (default: one for each --cdp)."`
	Tag      []string    `sep:"none" placeholder:"TAG" help:"Run only the tests that have one of these tags. Repeatable."`
	Retries  uint        `placeholder:"N" help:"Run a failed test again, up to N times. One that then passes is flaky."`
	Shard    suite.Shard `placeholder:"I/N" help:"Run only this part of the tests, as in 1/3."`
	RunFlags
}

type testData struct {
	suite.Counts
	Tests   []suite.Result  `json:"tests"`
	LeftOut []suite.LeftOut `json:"left_out,omitempty"`
	evidence.Files
}

// testRun is what the tests of one command share.
type testRun struct {
	*testCommand

	env      *verb.Env
	secrets  *replay.Secrets
	evidence *evidence.Collector
	workers  *player.Workers
	tests    []suite.Test
	// selected counts the tests of all shards.
	selected int
	data     testData
}

func (c *testCommand) Run(ctx context.Context, env *verb.Env) (result verb.Result, err error) {
	if err := c.check(env, c.Parallel, true); err != nil {
		return verb.Result{}, err
	}
	if c.Retries > maxRetries {
		return verb.Result{}, fault.New("bad_usage", "--retries takes a number up to %d", maxRetries).WithHint("try --retries 2")
	}
	run := &testRun{testCommand: c, env: env, secrets: player.Secrets(env)}
	if run.workers, err = player.NewWorkers(env, c.Parallel); err != nil {
		return verb.Result{}, err
	}
	defer run.workers.Close()
	if run.evidence, err = evidence.Start(env, c.Report, c.Video); err != nil {
		return verb.Result{}, err
	}
	defer run.evidence.Close()
	if err := run.plan(ctx); err != nil {
		// A CI server that finds no report may take that for a pass.
		_, _ = writeEvidence(ctx, run.evidence, run.htmlReport(), run.junitSuite(), err)
		return problemsOf(err), err
	}
	started := time.Now()
	failure := run.execute(ctx)
	lines := run.summary(time.Since(started))
	run.data.Files, err = writeEvidence(ctx, run.evidence, run.htmlReport(), run.junitSuite(), failure)
	return verb.Result{Text: strings.Join(append(lines, run.data.Lines()...), "\n"), Data: run.data}, cmp.Or(failure, err)
}

// plan checks every test, and fetches their secrets, before the first runs.
func (r *testRun) plan(ctx context.Context) error {
	found, err := suite.Find(player.Library(r.env), r.Paths)
	if err != nil {
		return err
	}
	given, err := r.variables(found)
	if err != nil {
		return err
	}
	// What any playbook calls a secret is one for all, whichever of them this shard runs.
	for book, own := range given {
		r.secrets.ConcealGiven(book, own)
	}
	all, err := found.Tests(given, r.Tag)
	if err != nil {
		return err
	}
	r.tests, r.selected, r.data.LeftOut = r.Shard.Take(all), len(all), found.LeftOut
	for _, test := range r.tests {
		if err := r.secrets.Prepare(ctx, test.Book, test.Given); err != nil {
			return err
		}
	}
	return nil
}

// variables asks the file for each playbook, since two may take one variable from different lines of a .env file.
func (r *testRun) variables(found suite.Found) (map[*playbooks.Playbook]playbooks.Given, error) {
	fromFlags, err := found.Inputs().ParseAssignments(r.Var)
	if err != nil {
		return nil, err
	}
	file, err := r.readFile(r.env, found.Books...)
	if err != nil {
		return nil, err
	}
	given := map[*playbooks.Playbook]playbooks.Given{}
	for _, book := range found.Books {
		if given[book], err = file.For(book); err != nil {
			return nil, err
		}
		maps.Copy(given[book], fromFlags)
		maps.DeleteFunc(given[book], func(name string, _ any) bool { return !book.Accepts(name) })
	}
	return given, nil
}

func (r *testRun) execute(ctx context.Context) error {
	var afterwards error
	progress := output.NewStatusLine(r.env.Err)
	show := func(ended int) { progress.Show(fmt.Sprintf("%d of %s", ended, verb.Counted(len(r.tests), "test"))) }
	show(0)
	results, halted := suite.Suite{
		Tests: r.tests, Workers: r.workers.Count(), Retries: int(r.Retries), Ready: r.workers.Ready, Run: r.attempt, OnProgress: show,
		OnResult: func(result suite.Result) {
			if progress.Clear(); !r.env.Options.JSON && result.Status != suite.NotRun {
				afterwards = cmp.Or(afterwards, output.To(r.env.Process).PrintText(strings.Join(testLines(result), "\n"), nil))
			}
			afterwards = cmp.Or(afterwards, r.recordCheck(context.WithoutCancel(ctx), result))
		},
	}.Execute(ctx)
	progress.Clear()
	r.data.Tests, r.data.Counts = results, suite.Count(results)
	return cmp.Or(suite.Verdict(results, halted, r.Check), afterwards)
}

func (r *testRun) attempt(ctx context.Context, worker, number int) (attempt suite.Attempt) {
	test := r.tests[number]
	play := player.Play{Book: test.Book, Given: test.Given, State: r.state(), Evidence: r.evidence.NewRun(number, test.Book.Name)}
	play.Runner = replay.Runner{Secrets: r.secrets, CompareOutline: r.Check, Strict: r.Strict}
	tabs, err := player.IsolatedTabs(ctx, r.workers.Env(worker))
	if err != nil {
		play.Evidence.End(nil, err)
		return suite.Attempt{Error: fault.From(err)}
	}
	executor := player.NewExecutor(tabs)
	if r.env.Options.JSON {
		play.OnStep = func(step replay.StepResult) { attempt.Steps = append(attempt.Steps, step) }
		play.OnFailure = func(failure error) { attempt.Page = executor.FailedPage(ctx, failure) }
	}
	report, err := executor.Play(ctx, play)
	if err := cmp.Or(err, tabs.Close(ctx)); err != nil {
		attempt.Error = fault.From(err)
	}
	if _, noLogin := errors.AsType[player.LoginError](err); noLogin {
		attempt.Halts = attempt.Error.Exit == fault.ExitUsage || attempt.Error.Exit == fault.ExitLoginNeeded || fault.Is(err, "renewal_failed")
	}
	attempt.PageErrors, attempt.Drift, attempt.Wrote, attempt.Unanswered = report.PageErrors, report.Events, executor.Wrote, executor.Unanswered
	return attempt
}

// recordCheck counts a flaky test as a failed check: it did not pass cleanly.
func (r *testRun) recordCheck(ctx context.Context, result suite.Result) error {
	var failure error
	if first := append(result.Earlier, result.Attempt)[0]; first.Error != nil {
		failure = first.Error
	}
	if !r.Check || result.Status == suite.NotRun || !judgesPlaybook(failure) {
		return nil
	}
	_, err := verdict.Record(ctx, r.env.Home, result.Book, verdict.Of(result.Drifted(), failure))
	return err
}
