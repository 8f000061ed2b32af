package playbook

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"

	"tabwire/commands/output"
	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/junit"
	"tabwire/playbooks/record"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/rows"
)

const maxParallel = 64

type replayCommand struct {
	NameArg
	VarFlags
	Check        bool   `help:"Exit 2 if it passed only by a rematch or a page's outline has changed, and record the verdict."`
	Heal         bool   `help:"After a run that passed, write its rematches into the playbook."`
	DryRun       bool   `help:"Validate, and list the steps with their values. Nothing is run."`
	Report       string `placeholder:"DIR" help:"Write junit.xml there, and a screenshot of a failure."`
	Each         string `placeholder:"ROWS" help:"Run once for each row of an xlsx, CSV or JSON lines file, or with - of stdin."`
	Sheet        string `placeholder:"NAME" help:"With --each: the workbook's sheet, where several have rows."`
	HiddenRows   string `enum:",skip,run" default:"" placeholder:"skip|run" help:"With --each: what to do with the rows that the sheet hides."`
	Encoding     string `placeholder:"NAME" help:"With --each: the encoding of a file that is not UTF-8, such as windows-1252."`
	Out          string `placeholder:"FILE" help:"With --each: write a CSV with each row's columns, status, error and outputs."`
	Parallel     int    `default:"1" placeholder:"N" help:"With --each: run this many rows at once, each in a tab of its own."`
	Resume       bool   `help:"With --each: leave out the rows that earlier runs finished, or left in doubt."`
	RetryInDoubt bool   `help:"With --resume: also run the rows that may have acted before they stopped."`
	Restart      bool   `help:"With --each: run every row, though an earlier run did only some."`
	KeepGoing    bool   `help:"With --each: go on to the next row after one has failed."`
}

// replayRun is what the runs of one replay command share.
type replayRun struct {
	*replayCommand

	env     *verb.Env
	book    *playbooks.Playbook
	table   rows.Table // of --each
	secrets *replay.Secrets
	suite   junit.Suite
	events  []replay.Event
	lines   []string // said at the end
	data    replayData
}

func (c *replayCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if err := c.checkFlags(); err != nil {
		return verb.Result{}, err
	}
	book, err := player.Library(env).Load(c.Playbook)
	if err != nil {
		return problemsOf(err), err
	}
	fromFile, fromFlags, err := c.read(env, book)
	if err != nil {
		return verb.Result{}, err
	}
	run := &replayRun{
		replayCommand: c, env: env, book: book, secrets: player.Secrets(env),
		suite: junit.Suite{Name: book.Name}, events: []replay.Event{}, data: replayData{Name: book.Name},
	}
	if c.Each != "" {
		return run.eachRow(ctx, fromFile, fromFlags)
	}
	maps.Copy(fromFile, fromFlags)
	if err := book.CheckGiven(fromFile); err != nil {
		return problemsOf(err), err
	}
	if c.DryRun {
		return run.dryRun(fromFile), nil
	}
	return run.finish(ctx, run.once(ctx, fromFile))
}

func (c *replayCommand) checkFlags() error {
	switch {
	case c.Each == "" && (c.Parallel != 1 || c.Resume || c.Restart || c.KeepGoing):
		return fault.New("bad_usage", "--parallel, --resume, --restart and --keep-going go with --each").
			WithHint("add --each ROWS; to go on after a failed step, write stop_on_failure: false in the playbook")
	case c.Each == "" && c.Sheet+c.HiddenRows+c.Encoding+c.Out != "":
		return fault.New("bad_usage", "--sheet, --hidden-rows, --encoding and --out go with --each").WithHint("add --each ROWS")
	case c.Resume && c.Restart:
		return fault.New("bad_usage", "--resume leaves rows out, and --restart runs them all").WithHint("give one of them")
	case c.RetryInDoubt && !c.Resume:
		return fault.New("bad_usage", "--retry-in-doubt goes with --resume").WithHint("add --resume")
	case c.Parallel < 1 || c.Parallel > maxParallel:
		return fault.New("bad_usage", "--parallel takes a number from 1 to %d", maxParallel).WithHint("try --parallel 4")
	case c.DryRun && (c.Check || c.Heal):
		return fault.New("bad_usage", "--check and --heal need a real run").WithHint("leave out --dry-run")
	}
	return nil
}

func (r *replayRun) runner(executor *player.Executor) replay.Runner {
	return replay.Runner{Executor: executor, Secrets: r.secrets, CompareOutline: r.Check || r.Heal}
}

func (r *replayRun) once(ctx context.Context, given playbooks.Given) error {
	tabs, err := player.NewTabs(ctx, r.env)
	if err != nil {
		return err
	}
	executor := player.NewExecutor(tabs)
	runner, steps := r.runner(executor), []replay.StepResult{}
	var writeErr error
	runner.OnStep = func(step replay.StepResult) {
		if r.Report != "" {
			r.suite.AddStep(step)
		}
		if r.env.Options.JSON {
			steps = append(steps, step)
		} else {
			writeErr = cmp.Or(writeErr, output.To(r.env.Process).PrintText(stepLine(step, r.book), nil))
		}
	}
	report, err := runner.Run(ctx, r.book, given)
	r.events, r.data.runData = report.Events, &runData{Steps: steps, Outputs: report.Outputs}
	r.lines = outputLines(report.Outputs)
	if err == nil {
		r.lines = append(r.lines, passedLine(r.book, report))
	} else if page := executor.FailedPage(ctx, err); page != "" {
		r.lines, r.data.Page = append(r.lines, page), page
	}
	if path := executor.FailureShot(ctx, err, r.Report, "failure.png"); path != "" {
		r.lines, r.data.Screenshot = append(r.lines, "screenshot: "+quote.Line(path)), path
	}
	return cmp.Or(err, writeErr)
}

// Log keeps a replay as the step that runs the same playbook from another.
func (c *replayCommand) Log(env *verb.Env, command *record.Command) bool {
	book := c.Playbook
	if info, err := os.Stat(book); err == nil && !info.IsDir() {
		book, _ = filepath.Abs(book)
	}
	command.Action, command.Given = playbooks.Invoke, []record.Arg{{Name: "playbook", Value: book}}
	if len(c.Var) > 0 {
		command.Given = append(command.Given, record.Arg{Name: "vars", Value: c.Var})
	}
	if c.Vars != "" || c.Each != "" {
		command.Lacks = "invoke takes no file of variables or rows"
	}
	bookmark, _ := env.Pool.Bookmarks.Load(env.Options.Choice().Name) // Without one, the entry just names no tab.
	command.Tab = bookmark.TabID
	return !c.DryRun
}
