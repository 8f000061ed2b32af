package tools

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/tidwall/gjson"

	"tabwire/commands/act"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/webmcp"
)

type callCommand struct {
	Name  string   `arg:"" step:"local" help:"The tool's name."`
	Input string   `arg:"" optional:"" step:"body" help:"Its input, as a JSON object."`
	Arg   []string `sep:"none" placeholder:"K=V" help:"Give one parameter, as the type that the tool declares. Repeatable."`
}

type callData struct {
	Tool  string          `json:"tool"`
	Value json.RawMessage `json:"value"`
}

func (c *callCommand) Precheck() error {
	_, _, err := c.input()
	return err
}

func (c *callCommand) input() (input map[string]json.RawMessage, texts map[string]string, err error) {
	if err := json.Unmarshal([]byte(cmp.Or(c.Input, "{}")), &input); err != nil || input == nil {
		return nil, nil, fault.New("bad_usage", "the input is not a JSON object").WithHint(`write it as '{"name": "value"}', or use --arg name=value`)
	}
	texts, err = verb.ParseArgs(c.Arg)
	return input, texts, err
}

func (c *callCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	input, texts, err := c.input()
	if err != nil {
		return verb.Result{}, err
	}
	return act.Do(ctx, env, func(page *refs.Page) (act.Result, error) {
		tool, err := webmcp.Find(ctx, page, c.Name)
		if err == nil {
			err = cmp.Or(env.MaySendTo(tool.URL), tool.Complete(input, texts))
		}
		if err != nil {
			return act.Result{}, err
		}
		answer, err := tool.Call(ctx, page, input)
		if err != nil {
			return act.Result{}, err
		}
		return called(tool, answer), nil
	})
}

func called(tool webmcp.Tool, answer webmcp.Answer) act.Result {
	result := act.Result{Said: "called " + quote.Line(tool.Name), Data: callData{tool.Name, answer.Output}}
	text, isJSON := answer.Text()
	if result.Value = text; isJSON {
		result.Value, text = answer.Output, gjson.Get(text, "@ugly").Raw
	}
	shown := quote.Clip(text, refs.DefaultBudget)
	switch {
	case answer.Left:
		result.Said += ", which went to another page and gave no answer"
	case isJSON:
		result.Said += ": " + quote.JSON(shown)
	case answer.Output != nil:
		result.Said += ": " + quote.Text(shown)
	}
	if shown != text {
		result.Said += " (cut; --json has all of it)"
	}
	return result
}
