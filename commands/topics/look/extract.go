package look

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"tabwire/commands/act"
	"tabwire/commands/output"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/waits"
	"tabwire/refs"
	"tabwire/refs/extract"
)

type extractCommand struct {
	verb.OptionalTarget
	Field  []string `sep:"none" placeholder:"NAME=SELECTOR[@ATTR]" help:"A column, searched for in each row. Repeatable (default: worked out)."`
	Column []string `sep:"none" placeholder:"NAME" help:"Print only this column of those found. Repeatable."`
	CSV    bool     `name:"csv" help:"Print CSV that is safe to open in a spreadsheet."`
	Pages  *int     `placeholder:"N" help:"Read up to this many pages, by next links, load-more buttons or scrolling."`
	Limit  *int     `placeholder:"N" help:"Stop at this many rows."`
	From   *int     `placeholder:"N" help:"Start at this row, as the end of a part names it (default: 1)."`
	All    bool     `help:"Print every row, where the text would stop at 10000 characters. Files and --json always have all."`
}

// extraction is one extract, and how far it got.
type extraction struct {
	*extractCommand
	harvest *extract.Harvest
	env     *verb.Env
	limit   int // of rows, or 0
	budget  int // of characters, or 0
	pages   int
	rest    extract.Rest
}

func (c *extractCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if min(*cmp.Or(c.Pages, new(1)), *cmp.Or(c.Limit, new(1)), *cmp.Or(c.From, new(1))) < 1 {
		return verb.Result{}, fault.New("bad_usage", "--pages, --limit and --from take a number from 1").WithHint("tabwire extract --pages 5 --limit 100")
	}
	fields, err := extract.ParseFields(c.Field)
	if err != nil {
		return verb.Result{}, err
	}
	target, err := c.Locator()
	if err != nil {
		return verb.Result{}, err
	}
	if c.Pages != nil {
		env.WillAct()
	}
	job := &extraction{
		extractCommand: c, env: env, limit: *cmp.Or(c.Limit, new(0)), pages: 1,
		harvest: &extract.Harvest{Target: target, Fields: fields, From: *cmp.Or(c.From, new(1)), Columns: c.Column},
	}
	if !c.All && output.IsForReading(env) {
		job.budget = refs.DefaultBudget
	}
	job.harvest.Enough = cmp.Or(job.limit, job.budget) // A row takes a character at least.
	if err = job.gather(ctx); err != nil && job.harvest.Len() == 0 {
		return verb.Result{}, err
	}
	if unknown := job.unknownColumns(); unknown != nil {
		return verb.Result{}, cmp.Or(err, unknown)
	}
	// The rows from before a failure are not lost.
	return job.result(), err
}

func (e *extraction) gather(parent context.Context) (err error) {
	ctx, cancel := e.env.StartClock(parent, verb.ElementClock)
	defer func() { cancel() }()
	// Each page and each scan has its own time, unless --timeout bounds the whole.
	allow := func(length time.Duration) {
		if e.env.Options.Timeout == 0 {
			cancel()
			ctx, cancel = e.env.Allow(parent, length)
		}
	}
	h := e.harvest
	if h.Page, err = e.env.Page(ctx); err != nil {
		return err
	}
	if err := h.Start(ctx); err != nil {
		return err
	}
	grew := true
	for grew {
		if h.NeedsScan() {
			allow(waits.Scan)
			if err := e.scan(ctx); err != nil {
				e.rest, _ = h.Rest(ctx, false)
				e.rest.More = trueOrNil(e.rest.More)
				return err
			}
		}
		if e.pages >= *cmp.Or(e.Pages, new(1)) || e.hasEnough() {
			break
		}
		e.progress(fmt.Sprintf("page %d: %d rows so far", e.pages, h.Len()))
		allow(verb.LongTimeout)
		if grew, err = e.turn(ctx, h.Advance); err != nil {
			return err
		} else if grew {
			e.pages++
		}
	}
	if e.rest, err = h.Rest(ctx, !grew); err != nil || !e.rest.NeedsScrolling || e.Pages == nil || e.isCut() {
		return err
	}
	if grew, err = e.turn(ctx, h.Peek); err == nil && grew {
		e.rest = extract.Rest{More: &grew, Why: "--pages N goes on from the page that the tab shows"}
	} else if err == nil {
		e.rest, err = h.Rest(ctx, true)
	}
	return err
}

func trueOrNil(more *bool) *bool {
	if more != nil && *more {
		return more
	}
	return nil
}

// scan takes its turn in the tab, and lets a person who is typing go first, though it sends no input.
func (e *extraction) scan(ctx context.Context) error {
	budget := e.budget
	if e.Column != nil {
		budget = 0 // A scan would spend it on all columns.
	}
	_, err := e.harvest.Page.Act(ctx, refs.Acting{}, func() error { return e.harvest.Scan(ctx, e.limit, budget) })
	return err
}

func (e *extraction) hasEnough() bool {
	return (e.limit > 0 && e.harvest.Len() >= e.limit) || e.isCut()
}

// turn makes one move through a list as an action, without the view.
func (e *extraction) turn(ctx context.Context, move func(context.Context) (bool, error)) (grew bool, err error) {
	quiet := *e.env
	quiet.Options.Quiet = true
	result, err := act.Do(ctx, &quiet, func(*refs.Page) (_ act.Result, err error) {
		grew, err = move(ctx)
		return act.Result{}, err
	})
	return grew, cmp.Or(verb.StatusFlag{}.Check(result.Report.Status), err)
}

// progress goes to stderr, so that stdout is nothing but the rows.
func (e *extraction) progress(line string) {
	if !e.env.Options.Quiet && e.env.Step == nil {
		_, _ = fmt.Fprintln(e.env.Err, line)
	}
}
