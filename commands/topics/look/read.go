package look

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/reading"
)

type readCommand struct {
	verb.OptionalTarget
	Markdown bool   `help:"Keep headings, lists, tables, code and links."`
	Main     bool   `help:"Leave out navigation, headers, footers and sidebars."`
	Find     string `placeholder:"TEXT" help:"Print only the passages that mention this."`
	All      bool   `help:"Print everything, from the top."`
	MaxChars int    `placeholder:"N" help:"Bound the text at this many characters (default: 10000)."`
	From     *int   `placeholder:"N" help:"Start at this character, as the end of a part names it (default: the URL's anchor)."`
}

type readData struct {
	URL          string `json:"url"`
	Title        string `json:"title"`
	Text         string `json:"text"`
	From         int    `json:"from"`
	Truncated    bool   `json:"truncated"`
	Next         int    `json:"next,omitempty"`
	Matches      *int   `json:"matches,omitempty"`
	SilentFrames int    `json:"silent_frames,omitempty"`
}

func (c *readCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	from, limit := *cmp.Or(c.From, new(0)), cmp.Or(c.MaxChars, refs.DefaultBudget)
	if from < 0 || limit < 0 || (c.All && c.MaxChars > 0) {
		return verb.Result{}, fault.New("bad_usage", "--max-chars and --from take a positive number, and --max-chars does not go with --all").
			WithHint("tabwire read --max-chars 4000")
	}
	request := reading.Request{Marked: c.Markdown, Main: c.Main}
	if c.All {
		limit = 0
	} else if c.Find == "" {
		// The script counts UTF-16 units, of which a character can have two.
		request.Enough, request.Anchored = 2*(from+limit), c.From == nil && c.Selector == ""
	}
	document, err := c.gather(ctx, env, request)
	if err != nil {
		return verb.Result{}, err
	}

	data := readData{URL: document.URL, Title: document.Title, SilentFrames: document.SilentFrames}
	blocks := document.Blocks
	if c.Find != "" {
		data.Matches = new(0)
		blocks, *data.Matches = reading.Passages(blocks, c.Find)
	}
	whole, anchor := reading.Render(blocks, c.Markdown)
	// Masked before it is cut, so that no part of a secret shows at the edge.
	text, next := reading.Part(env.Secrets.Redact(whole), from+anchor, limit)
	data.Text, data.From, data.Truncated, data.Next = text, from+anchor, next > 0, next
	lines := []string{quote.Block(text)}
	if note := c.note(document, text, anchor, next); note != "" {
		lines = append(lines, "["+note+"]")
	}
	return verb.Result{Text: strings.TrimPrefix(strings.Join(lines, "\n"), "\n"), Data: data, Value: text}, nil
}

func (c *readCommand) gather(ctx context.Context, env *verb.Env, request reading.Request) (document *reading.Document, err error) {
	target, err := c.Locator()
	if err != nil {
		return nil, err
	}
	page, err := env.Page(ctx)
	if err != nil {
		return nil, err
	}
	err = page.Retry(ctx, func() error {
		frame := page.Scope()
		if target != nil {
			element, err := page.One(ctx, *target)
			if err != nil {
				return err
			}
			frame, request.Ref = element.Frame, int(element.Ref)
		}
		document, err = reading.Gather(ctx, frame, request)
		return err
	})
	return document, err
}

// note says what was left out, and how to get it.
func (c *readCommand) note(document *reading.Document, text string, anchor, next int) string {
	var notes []string
	switch {
	case text != "":
	case document.Type == "application/pdf":
		notes = append(notes, "the tab shows a PDF, whose text is not in the page: tabwire download --url "+quote.Shell(document.URL))
	case c.From != nil && *c.From > 0:
		notes = append(notes, "the text ends before that")
	case c.Find != "":
		notes = append(notes, "nothing visible mentions "+quote.Text(c.Find))
	case c.Selector == "":
		notes = append(notes, "the page shows no text")
	}
	if anchor > 0 {
		notes = append(notes, "started at the URL's anchor, --from 0 is the top")
	}
	if document.PartialGrids > 0 {
		notes = append(notes, "a grid draws only a part of itself: tabwire extract reads all")
	}
	if document.PartialEditors > 0 {
		notes = append(notes, "an editor draws only a part of its text: tabwire value EDITOR gives all")
	}
	if document.PixelTerminals > 0 {
		notes = append(notes, "a terminal shows its text only as pixels: tabwire screenshot")
	}
	if document.SilentFrames > 0 {
		notes = append(notes, fmt.Sprintf("frames that did not answer: %d", document.SilentFrames))
	}
	if next > 0 {
		notes = append(notes, fmt.Sprintf("more: tabwire read%s --from %d, or --all", c.sameText(), next))
	}
	return strings.Join(notes, "; ")
}

// sameText is the arguments that decide the text, which the command for the next part must repeat.
func (c *readCommand) sameText() string {
	words := ""
	if target, _ := c.Locator(); target != nil {
		words = " " + target.String()
	}
	if c.Markdown {
		words += " --markdown"
	}
	if c.Main {
		words += " --main"
	}
	if c.Find != "" {
		words += " --find " + quote.Shell(c.Find)
	}
	return words
}
