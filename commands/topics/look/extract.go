package look

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/extract"
)

type extractCommand struct {
	verb.OptionalTarget
	Field []string `sep:"none" placeholder:"NAME=SELECTOR[@ATTR]" help:"A column, searched for in each row. Repeatable (default: worked out)."`
	CSV   bool     `name:"csv" help:"Print CSV that is safe to open in a spreadsheet."`
	Pages *int     `placeholder:"N" help:"Read up to this many pages, by next links, load-more buttons or scrolling."`
	Limit *int     `placeholder:"N" help:"Stop at this many rows."`
}

// extraction is how far an extract got.
type extraction struct {
	*extract.Harvest
	pages int
	more  *bool // nil while it is not known whether rows remain
}

func (c *extractCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	if *cmp.Or(c.Pages, new(1)) < 1 || *cmp.Or(c.Limit, new(1)) < 1 {
		return verb.Result{}, fault.New("bad_usage", "--pages and --limit take a number from 1").WithHint("tabwire extract --pages 5 --limit 100")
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
	job := &extraction{Harvest: &extract.Harvest{Target: target, Fields: fields}}
	if err = c.gather(ctx, env, job); job.Len() == 0 {
		return verb.Result{}, err
	}
	if job.Doubt != "" && (job.more == nil || !*job.more) {
		job.more = nil
	}
	// The rows of the pages before a failure are not lost.
	return c.result(env, job), err
}

func (c *extractCommand) gather(parent context.Context, env *verb.Env, job *extraction) (err error) {
	ctx, cancel := env.StartClock(parent, verb.ElementClock)
	defer func() { cancel() }()
	if job.Page, err = env.Page(ctx); err != nil {
		return err
	}
	if err := job.Start(ctx); err != nil {
		return err
	}
	limit := *cmp.Or(c.Limit, new(0))
	for job.pages = 1; job.pages < *cmp.Or(c.Pages, new(1)) && (limit == 0 || job.Len() < limit); job.pages++ {
		progress(env, fmt.Sprintf("page %d: %d rows so far", job.pages, job.Len()))
		// Each page has the usual time, unless --timeout bounds the whole.
		if env.Options.Timeout == 0 {
			cancel()
			ctx, cancel = env.StartClock(parent, verb.ElementClock)
		}
		if grew, err := turn(ctx, env, job.Advance); err != nil || !grew {
			if err == nil {
				job.more = new(false)
			}
			return err
		}
	}
	if limit > 0 && job.Len() > limit {
		job.more = new(true)
		return nil
	}
	more, known, err := job.Remains(ctx)
	if err == nil && !known && c.Pages != nil {
		more, err = turn(ctx, env, job.Peek)
		known = true
	}
	if err == nil && known {
		job.more = &more
	}
	return err
}

// turn makes one move through a list as an action, without the view.
func turn(ctx context.Context, env *verb.Env, move func(context.Context) (bool, error)) (grew bool, err error) {
	quiet := *env
	quiet.Options.Quiet = true
	result, err := act.Do(ctx, &quiet, func(*refs.Page) (_ act.Result, err error) {
		grew, err = move(ctx)
		return act.Result{}, err
	})
	return grew, cmp.Or(verb.StatusFlag{}.Check(result.Report.Status), err)
}

// progress goes to stderr, so that stdout is nothing but the rows.
func progress(env *verb.Env, line string) {
	if !env.Options.Quiet && env.Step == nil {
		_, _ = fmt.Fprintln(env.Err, line)
	}
}

type extractData struct {
	Rows            extract.Table `json:"rows"`
	Columns         []string      `json:"columns"`
	Pages           int           `json:"pages"`
	More            *bool         `json:"more"`
	MoreUnknown     string        `json:"more_unknown,omitempty"`
	UnmatchedFields []string      `json:"unmatched_fields,omitempty"`
	CSV             string        `json:"csv,omitempty"`
}

func (c *extractCommand) result(env *verb.Env, job *extraction) verb.Result {
	table := job.Table(*cmp.Or(c.Limit, new(0))).Map(env.Secrets.Redact)
	data := extractData{Rows: table, Columns: table.Columns, Pages: job.pages, More: job.more}
	var notes []string
	switch {
	case job.more == nil && job.Doubt != "":
		data.MoreUnknown = job.Doubt
		notes = append(notes, "more may remain: "+job.Doubt)
	case job.more != nil && *job.more && len(table.Rows) == *cmp.Or(c.Limit, new(0)):
		notes = append(notes, "more remain beyond --limit")
	case job.more != nil && *job.more:
		notes = append(notes, "more remain: --pages N goes on from the page that the tab shows")
	case job.more != nil && c.Pages != nil:
		notes = append(notes, "no more remain")
	}
	if unfilled := table.Unfilled(); c.Field != nil && unfilled != nil {
		data.UnmatchedFields = unfilled
		notes = append(notes, "no row has "+quote.Line(strings.Join(unfilled, ", ")))
	}
	if notes != nil && !env.Options.JSON && env.Step == nil {
		_, _ = fmt.Fprintf(env.Err, "%d rows from %d page(s); %s\n", len(table.Rows), job.pages, strings.Join(notes, "; "))
	}
	if c.CSV {
		data.CSV = table.CSV()
		return verb.Result{Text: quote.Block(data.CSV), Data: data, Value: data.CSV}
	}
	text, _ := table.MarshalJSON()
	return verb.Result{Text: quote.Block(string(text)), Data: data, Value: table}
}
