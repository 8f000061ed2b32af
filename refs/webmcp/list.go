// Package webmcp lists and calls the tools that a page offers through WebMCP. All that a tool says of itself is page text.
package webmcp

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/suggest"
	"tabwire/refs"
	"tabwire/refs/script"
)

const listOp script.Op[script.None, offer] = "tools.list"

// offer is what one document has.
type offer struct {
	Supported bool     `json:"supported"`
	Secure    bool     `json:"secure"`
	URL       string   `json:"url"`
	Tools     []Tool   `json:"tools"`
	Frames    []string `json:"frames"`
}

// Tool is a function or a form that a page offers to agents.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Schema      string `json:"schema"` // of its input, as JSON
	ReadOnly    bool   `json:"readOnly"`
	// OnlyFills says that it is a form that the page wants a person to submit.
	OnlyFills bool `json:"onlyFills"`

	Frame *refs.Frame `json:"-"`
	URL   string      `json:"-"` // its frame's
}

// List returns the tools of the page's scope and of the frames in it.
func List(ctx context.Context, page *refs.Page) (tools []Tool, err error) {
	err = page.Scope().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		offered, err := listOp.Query(ctx, frame, nil)
		if err == nil && !offered.Supported && frame == page.Scope() {
			return nil, unsupported(offered.Secure)
		}
		for _, tool := range offered.Tools {
			tool.Frame, tool.URL = frame, offered.URL
			tools = append(tools, tool)
		}
		return offered.Frames, err
	})
	return tools, err
}

func unsupported(secure bool) error {
	if !secure {
		return fault.New("no_webmcp", "only a page on https or localhost can offer tools").WithHint("tabwire snapshot    # use the page's own controls")
	}
	return fault.New("no_webmcp", "this browser does not let the page offer tools").
		WithHint("start it with --enable-features=WebMCP, as tabwire does its own; an old browser has no WebMCP")
}

// Find waits for the one tool of a name, which a page may register late.
func Find(ctx context.Context, page *refs.Page, name string) (found Tool, err error) {
	err = page.Retry(ctx, func() error {
		tools, err := List(ctx, page)
		if err != nil {
			return err
		}
		named := slices.DeleteFunc(slices.Clone(tools), func(tool Tool) bool { return tool.Name != name })
		if len(named) == 0 {
			return refs.NotYet(missing(name, tools))
		}
		// No frame can take over a name that the page has.
		if found = named[0]; len(named) == 1 || found.Frame == page.Scope() {
			return nil
		}
		var places []string
		for _, tool := range named {
			places = append(places, quote.Line(quote.Clip(tool.URL, 100)))
		}
		return fault.New("ambiguous", "several frames offer %s: %s", quote.Text(name), strings.Join(places, ", ")).WithHint("pick one with -F")
	})
	return found, err
}

func missing(name string, tools []Tool) error {
	failure := fault.New("no_tool", "the page offers no tool %s", quote.Text(name))
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return failure.WithHint("tabwire tools list %s", quote.Shell(nearest))
	}
	return failure.WithHint("tabwire tools list")
}
