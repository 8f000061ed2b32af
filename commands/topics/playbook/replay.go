package playbook

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"

	"tabwire/commands/evidence"
	"tabwire/commands/player"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks"
	"tabwire/playbooks/htmlreport"
	"tabwire/playbooks/junit"
	"tabwire/playbooks/record"
	"tabwire/playbooks/replay"
	"tabwire/playbooks/rows"
)

type replayCommand struct {
	NameArg
	VarFlags
	RunFlags
	Isolated     bool   `help:"Run it, or each row, in a browser context of its own, which is closed at the end."`
	From         *int   `placeholder:"N" help:"Start at this step, on the page as it is."`
	To           *int   `placeholder:"N" help:"Stop after this step, and leave finally for a later run."`
	Heal         bool   `help:"After a run that passed, write its rematches into the playbook."`
	DryRun       bool   `help:"Validate, and list the steps with their values. Nothing is run."`
	Each         string `placeholder:"ROWS" help:"Run once for each row of an xlsx, CSV or JSON lines file, or with - of stdin."`
	Sheet        string `placeholder:"NAME" help:"With --each: the workbook's sheet, where several have rows."`
	HiddenRows   string `enum:",skip,run" default:"" placeholder:"skip|run" help:"With --each: what to do with the rows that the sheet hides."`
	Encoding     string `placeholder:"NAME" help:"With --each: the encoding of a file that is not UTF-8, such as windows-1252."`
	Out          string `placeholder:"FILE" help:"With --each: write a CSV with each row's columns, status, error and outputs."`
	Parallel     *int   `placeholder:"N" help:"With --each: run this many rows at once, each in a tab of its own (default: one for each --cdp)."`
	Resume       bool   `help:"With --each: leave out the rows that earlier runs finished, or left in doubt."`
	RetryInDoubt bool   `help:"With --resume: also run the rows that may have acted before they stopped."`
	Restart      bool   `help:"With --each: run every row, though an earlier run did only some."`
	KeepGoing    bool   `help:"With --each: go on to the next row after one has failed."`
}

// replayRun is what the runs of one replay command share.
type replayRun struct {
	*replayCommand

	env      *verb.Env
	book     *playbooks.Playbook
	table    rows.Table // of --each
	secrets  *replay.Secrets
	workers  *player.Workers // of --each
	evidence *evidence.Collector
	suite    junit.Suite
	cases    []htmlreport.Case
	events   []replay.Event
	lines    []string // said at the end
	data     replayData
}

func (c *replayCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if err := cmp.Or(c.checkFlags(), c.check(env, c.Parallel, c.Isolated)); err != nil {
		return verb.Result{}, err
	}
	library := player.Library(env)
	library.FirstStep = c.stepRange().From
	book, err := library.Load(c.Playbook)
	if err == nil {
		err = c.checkRange(book)
	}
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
	if !c.DryRun {
		if run.evidence, err = evidence.Start(env, c.Report, c.Video); err != nil {
			return verb.Result{}, err
		}
		defer run.evidence.Close()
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
	case c.Each == "" && (*cmp.Or(c.Parallel, new(1)) != 1 || c.Resume || c.Restart || c.KeepGoing):
		return fault.New("bad_usage", "--parallel, --resume, --restart and --keep-going go with --each").
			WithHint("add --each ROWS; to go on after a failed step, write stop_on_failure: false in the playbook")
	case c.Each == "" && c.Sheet+c.HiddenRows+c.Encoding+c.Out != "":
		return fault.New("bad_usage", "--sheet, --hidden-rows, --encoding and --out go with --each").WithHint("add --each ROWS")
	case c.Resume && c.Restart:
		return fault.New("bad_usage", "--resume leaves rows out, and --restart runs them all").WithHint("give one of them")
	case c.RetryInDoubt && !c.Resume:
		return fault.New("bad_usage", "--retry-in-doubt goes with --resume").WithHint("add --resume")
	case c.isPartial() && (c.Each != "" || c.Check || c.DryRun):
		return fault.New("bad_usage", "--each, --check and --dry-run are for the whole playbook").WithHint("leave out --from and --to")
	case c.DryRun && (c.Check || c.Heal):
		return fault.New("bad_usage", "--check and --heal need a real run").WithHint("leave out --dry-run")
	}
	return nil
}

// checkRange needs the playbook, for the number of its steps.
func (c *replayCommand) checkRange(book *playbooks.Playbook) error {
	from, to := *cmp.Or(c.From, new(1)), *cmp.Or(c.To, new(len(book.Steps)))
	if from < 1 || from > to || to > len(book.Steps) {
		return fault.New("bad_usage", "--from and --to take steps from 1 to %d, in that order", len(book.Steps)).
			WithHint("tabwire playbook show %s    # numbers them", quote.Shell(c.Playbook))
	}
	return nil
}

func (c *replayCommand) stepRange() replay.Range {
	return replay.Range{From: *cmp.Or(c.From, new(0)), To: *cmp.Or(c.To, new(0))}
}

func (c *replayCommand) isPartial() bool { return c.From != nil || c.To != nil }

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
	} else if c.isPartial() || c.Isolated || c.State != nil {
		command.Lacks = "invoke has no --from, --to, --isolated or --state"
	}
	bookmark, _ := env.Pool.Bookmarks.Load(env.Options.Choice().Name) // Without one, the entry just names no tab.
	command.Tab = bookmark.TabID
	return !c.DryRun
}
