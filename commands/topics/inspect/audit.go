package inspect

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/cdp/perf"
	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/internal/quote"
	"tabwire/playbooks/record"
	"tabwire/playbooks/vars"
	"tabwire/refs/audit"
)

// How many findings of one kind the text shows, plainly and with --only, and the data holds, plainly and with --all.
const (
	shownOfKind  = 3
	shownOfNamed = 20
	keptOfKind   = 50
	mostOfKind   = 1000
)

type auditCommand struct {
	Only   []string `placeholder:"KIND" help:"Look only for these kinds: exception, failed_request, cors, csp, mixed_content, cookie, console_error, broken_image, overlap, overflow, long_task, layout_shift, slow_load, unnamed_control, missing_alt, low_contrast."`
	Reload bool     `help:"Reload the page first, and find the slowest function."`
	Click  string   `placeholder:"TARGET" step:"selector" help:"Click this first, and find the slowest function."`
	verb.Narrowing
	Trace string `step:"path" placeholder:"PATH" help:"Write a trace of the click, or else of a reload, which DevTools opens."`
	All   bool   `help:"Show up to 1000 findings of each kind."`

	acted bool // the click or the reload took place
}

type auditData struct {
	audit.Report
	Trace string `json:"trace,omitempty"`
}

func (c *auditCommand) Precheck() error {
	if _, err := c.kinds(); err != nil {
		return err
	}
	if c.Reload && c.Click != "" {
		return fault.New("bad_usage", "audit takes one of --reload and --click").WithHint("tabwire audit --reload")
	}
	_, err := verb.OptionalTarget{Selector: c.Click, Narrowing: c.Narrowing}.Locator()
	return err
}

func (c *auditCommand) kinds() (kinds []string, err error) {
	for _, given := range strings.FieldsFunc(strings.Join(c.Only, ","), func(r rune) bool { return r == ',' || r == ' ' }) {
		kind := strings.ReplaceAll(strings.ToLower(given), "-", "_")
		if kinds = append(kinds, kind); !slices.Contains(audit.Kinds(), kind) {
			return nil, fault.New("bad_usage", "%s is no kind of finding", quote.Text(given)).WithHint("use %s", strings.Join(audit.Kinds(), ", "))
		}
	}
	if kinds == nil {
		return audit.Kinds(), nil
	}
	return kinds, nil
}

func (c *auditCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	err := c.Precheck()
	if err != nil {
		return verb.Result{}, err
	}
	options := audit.Options{Limit: keptOfKind}
	if options.Kinds, _ = c.kinds(); c.All {
		options.Limit = mostOfKind
	}
	var data auditData
	var saved string
	if c.Reload || c.Click != "" || c.Trace != "" {
		env.WillAct()
		if options.Profiled, data.Trace, saved, err = c.traced(ctx, env); err != nil {
			return verb.Result{Text: saved}, err
		}
	}
	page, err := env.Page(ctx)
	if err == nil {
		data.Report, err = audit.Run(ctx, page, options)
	}
	if err != nil {
		return verb.Result{Text: saved}, err
	}
	result := verb.Result{Text: strings.TrimSpace(c.text(data.Report) + "\n" + saved), OwnLines: true, Data: data, Value: data.Findings}
	return result, failure(data.Report, env.Step != nil)
}

// traced is profiled, within a trace if one is asked for. That is saved even if the action fails, as it may say why.
func (c *auditCommand) traced(ctx context.Context, env *verb.Env) (profiled *audit.Profiled, path, said string, err error) {
	if c.Trace == "" {
		profiled, err = c.profiled(ctx, env)
		return profiled, "", "", err
	}
	out, err := outfile.Prepare(c.Trace)
	if err != nil {
		return nil, "", "", err
	}
	defer out.Close()
	handle, err := env.Tab(ctx)
	if err != nil {
		return nil, "", "", err
	}
	trace, err := perf.StartTrace(ctx, handle.Tab.Session)
	if err != nil {
		return nil, "", "", err
	}
	profiled, failed := c.profiled(ctx, env)
	events, cut, err := trace.Stop(ctx)
	if err != nil {
		return nil, "", "", cmp.Or(failed, err)
	}
	saved, err := out.Save("trace.json", bytes.NewReader(env.Secrets.RedactJSON(events)))
	if err != nil {
		return nil, "", "", cmp.Or(failed, err)
	}
	if said = verb.Saved(saved).Text; cut {
		said += "; its end is missing, as the browser had no more room"
	}
	return profiled, saved.Path, said, failed
}

// profiled clicks or reloads while the page's scripts are sampled.
func (c *auditCommand) profiled(ctx context.Context, env *verb.Env) (*audit.Profiled, error) {
	handle, err := env.Tab(ctx)
	if err != nil {
		return nil, err
	}
	starting, cancel := context.WithTimeout(ctx, verb.ElementTimeout)
	defer cancel()
	profile, err := perf.StartProfile(starting, handle.Tab.Session)
	if err != nil {
		return nil, err
	}
	since := time.Now()
	if env.Options.Quiet = true; c.Click == "" {
		_, err = act.Reload(ctx, env, verb.StatusFlag{})
	} else {
		target, _ := c.Locate(c.Click)
		_, err = act.ClickQuietly(ctx, env, target)
	}
	// An error status is a finding.
	if fault.Is(err, "http_status") {
		err = nil
	}
	c.acted = err == nil
	return &audit.Profiled{Hotspot: profile.Stop(ctx), Since: since}, err
}

// Log keeps the click or the reload as a plain one, whatever was found: a recording's later steps start from its result.
func (c *auditCommand) Log(env *verb.Env, command *record.Command) bool {
	if !c.acted {
		return false
	}
	given := command.Given
	if command.Action, command.Given = "reload", nil; c.Click != "" {
		command.Action, command.Given = "click", []record.Arg{{Name: "selector", Syntax: vars.Selector, Value: c.Click}}
		for _, arg := range given {
			if slices.Contains([]string{"text", "nth", "frame", "first"}, arg.Name) {
				command.Given = append(command.Given, arg)
			}
		}
	}
	command.Traits, command.Tab, command.OK, command.Error = env.Table.Lookup(command.Action).Traits, env.Handle.Tab.ID, true, ""
	return true
}

// failure spells out the worst finding for a playbook's step, whose list is not printed.
func failure(report audit.Report, isStep bool) error {
	total := 0
	for _, count := range report.Counts {
		total += count
	}
	if total == 0 {
		return nil
	}
	kinds := slices.DeleteFunc(audit.Kinds(), func(kind string) bool { return report.Counts[kind] == 0 })
	worst := kinds[0]
	if isStep && len(report.Findings) > 0 {
		worst += ": " + report.Findings[0].Message
	}
	return fault.New("audit_failed", "%s, the worst of kind %s", verb.Counted(total, "finding"), worst)
}
