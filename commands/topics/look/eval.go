package look

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/commands/act"
	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/textfile"
	"tabwire/playbooks/vars"
	"tabwire/refs"
)

const maxScriptBytes = 16 << 20

type evalCommand struct {
	JS   string   `arg:"" optional:"" name:"js" step:"script" help:"The script; - or nothing reads it from stdin."`
	File string   `step:"source" placeholder:"PATH" help:"Read the script from this file."`
	Arg  []string `sep:"none" placeholder:"K=V" help:"Give the script a string, as args.K. Repeatable."`
}

type evalData struct {
	Value json.RawMessage `json:"value"`
}

func (c *evalCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	script, err := c.script(env)
	if err != nil {
		return verb.Result{}, err
	}
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	var result verb.Result
	err = act.CheckingWrites(ctx, env, page, func() (err error) {
		result, err = evaluate(ctx, env, page, script)
		return err
	})
	return result, err
}

func evaluate(ctx context.Context, env *verb.Env, page *refs.Page, script refs.Script) (verb.Result, error) {
	var value json.RawMessage
	dialogs, err := act.AnswerDialogs(ctx, env, func() (err error) {
		value, err = page.Scope().Eval(ctx, script)
		return err
	})
	if err != nil {
		return verb.Result{}, err
	}
	result := verb.Result{Text: "undefined", Data: evalData{Value: value}, Report: report.Report{Dialogs: dialogs}, Value: value}
	if parsed := gjson.ParseBytes(value); parsed.Type == gjson.String {
		result.Text, result.Value = quote.Block(parsed.Str), parsed.Str
	} else if value != nil {
		result.Text = quote.JSON(readableJSON(value))
	}
	for _, dialog := range dialogs {
		result.Text += "\n" + report.DialogLine(dialog)
	}
	return result, nil
}

// readableJSON undoes the browser's escaping of all that is not ASCII.
func readableJSON(value json.RawMessage) string {
	if !strings.Contains(string(value), `\u`) {
		return string(value)
	}
	var out strings.Builder
	for rest := string(value); ; {
		start := strings.IndexByte(rest, '"')
		if start < 0 {
			return out.String() + rest
		}
		text := gjson.Parse(rest[start:])
		out.WriteString(rest[:start])
		out.WriteString(vars.JSON(text.Str))
		rest = rest[start+len(text.Raw):]
	}
}

func (c *evalCommand) script(env *verb.Env) (refs.Script, error) {
	script := env.Script(c.JS)
	if len(c.Arg) > 0 {
		args, err := verb.ParseArgs(c.Arg)
		if err != nil {
			return script, err
		}
		script.Globals["args"] = args
	}
	var source []byte
	var err error
	switch {
	case c.File != "" && c.JS != "":
		return script, fault.New("bad_usage", "eval takes a script or --file, not both").WithHint("tabwire eval --file script.js")
	case c.File != "":
		source, err = textfile.Read(c.File, maxScriptBytes)
	case c.JS == "" || c.JS == "-":
		source, err = io.ReadAll(io.LimitReader(env.In, maxScriptBytes+1))
		c.JS = string(source) // for the action log
	default:
		return script, nil
	}
	if script.Source = string(source); err == nil && (strings.TrimSpace(script.Source) == "" || len(source) > maxScriptBytes) {
		err = fault.New("bad_usage", "the script is empty, or over the limit of %d MB", maxScriptBytes>>20).WithHint("tabwire eval 'document.title'")
	}
	return script, err
}
