package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/webmcp"
)

const clipAt = 200

type listCommand struct {
	Name string `arg:"" optional:"" help:"Show this tool alone, with its whole description and schema."`
}

type listData struct {
	Tools []toolData `json:"tools"`
}

type toolData struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"input_schema"`
	ReadOnly    bool            `json:"read_only"`
	OnlyFills   bool            `json:"only_fills"`
	URL         string          `json:"url"`
}

func (c *listCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	tools := make([]webmcp.Tool, 1)
	if c.Name != "" {
		tools[0], err = webmcp.Find(ctx, page, c.Name)
	} else {
		err = page.Retry(ctx, func() (err error) {
			tools, err = webmcp.List(ctx, page)
			return err
		})
	}
	if err != nil {
		return verb.Result{}, err
	}
	data := listData{Tools: []toolData{}}
	for _, tool := range tools {
		data.Tools = append(data.Tools, toolData{tool.Name, tool.Description, json.RawMessage(tool.Schema), tool.ReadOnly, tool.OnlyFills, tool.URL})
	}
	return verb.Result{Text: c.text(tools), Data: data, Value: data.Tools}, nil
}

func (c *listCommand) text(tools []webmcp.Tool) string {
	if len(tools) == 0 {
		return "the page offers no tools"
	}
	if tool := tools[0]; c.Name != "" {
		return signature(tool) + "\n" + quote.Text(quote.Clip(tool.Description, refs.DefaultBudget)) + "\n" + quote.Line(quote.Clip(tool.Schema, refs.DefaultBudget))
	}
	var text strings.Builder
	text.WriteString(verb.Counted(len(tools), "tool") + ", in the page's own words:")
	for i, tool := range tools {
		if text.Len() > refs.DefaultBudget {
			fmt.Fprintf(&text, "\nand %d more: tabwire --json tools list", len(tools)-i)
			break
		}
		text.WriteString("\n" + signature(tool) + " " + quote.Text(quote.Clip(tool.Description, clipAt)))
	}
	return text.String()
}

func signature(tool webmcp.Tool) string {
	var parameters []string
	for _, parameter := range tool.Parameters() {
		if !parameter.Required {
			parameter.Name += "?"
		}
		parameters = append(parameters, parameter.Name+": "+quote.Clip(parameter.Kind(), clipAt/2))
	}
	text := tool.Name + "(" + quote.Clip(strings.Join(parameters, ", "), 2*clipAt) + ")"
	if tool.ReadOnly {
		text += " [read-only]"
	}
	if tool.OnlyFills {
		text += " [fills a form]"
	}
	if tool.Frame.Parent != nil {
		text += " [frame " + quote.Clip(tool.URL, clipAt/2) + "]"
	}
	return quote.Line(text)
}
