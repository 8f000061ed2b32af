package console

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"tabwire/cdp/console"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/audit"
)

// The bounds on one message, without --all.
const (
	shownMessage = 1000
	shownFrames  = 5
)

type consoleCommand struct {
	Level  string `enum:"all,debug,log,info,warn,warning,error" default:"all" placeholder:"LEVEL" help:"Keep this level and the graver ones: debug, info, warning or error."`
	Filter string `placeholder:"TEXT" help:"Keep the messages whose text or source contains this."`
	Clear  bool   `help:"Have the browser forget all messages afterwards, so that the next call shows only new ones."`
	Reveal bool   `help:"Show tokens, passwords and other credentials, which are otherwise masked."`
	All    bool   `help:"Lift the bounds on the text, and show libraries' frames in stacks."`
}

type consoleData struct {
	Messages   []console.Message `json:"messages"`
	Incomplete bool              `json:"incomplete,omitempty"`
}

func (c *consoleCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	page, err := env.Page(ctx)
	if err == nil {
		_, err = page.Main().Facts(ctx) // tells a stuck tab soon
	}
	if err != nil {
		return verb.Result{}, err
	}
	record, err := console.Read(ctx, page.Tab, c.Level, c.Clear)
	if err == nil && c.Clear {
		err = audit.NoteCleared(ctx, page)
	}
	if err != nil {
		return verb.Result{}, err
	}
	if !c.Reveal {
		console.Mask(record.Messages)
	}
	messages := slices.DeleteFunc(record.Messages, func(message console.Message) bool {
		return !strings.Contains(strings.ToLower(message.Text+"\n"+message.Source), strings.ToLower(c.Filter))
	})
	result := verb.Result{Text: cmp.Or(c.text(messages), "no messages"), Data: consoleData{Messages: messages, Incomplete: record.Full}, Value: messages}
	if record.Full {
		result.Text += "\nthe browser's record is full, so earlier messages may be missing"
	}
	return result, nil
}

// text has the latest messages that fit, with a run of the same one counted.
func (c *consoleCommand) text(messages []console.Message) string {
	var lines []string
	left := len(messages)
	for room := refs.DefaultBudget; left > 0 && (room > 0 || c.All); {
		line, repeats := c.line(messages[left-1]), 1
		for left--; left > 0 && c.line(messages[left-1]) == line; left-- {
			repeats++
		}
		if repeats > 1 {
			first, _, _ := strings.Cut(line, "\n")
			line = fmt.Sprintf("%s (%d times)%s", first, repeats, line[len(first):])
		}
		lines, room = append(lines, line), room-len(line)
	}
	if slices.Reverse(lines); left > 0 {
		lines = append(lines, fmt.Sprintf("%d earlier messages left out; use --level, --filter or --all", left))
	}
	return strings.Join(lines, "\n")
}

func (c *consoleCommand) line(message console.Message) string {
	if !c.All {
		message.Text = quote.Clip(message.Text, shownMessage)
	}
	line := message.Level + ": " + message.Text
	// Only a problem is worth the tokens of its place.
	if message.Source != "" && message.IsProblem() {
		line += " (" + message.Source + ")"
	}
	lines := []string{quote.Line(line)}
	switch own := message.Stack.Own(); {
	case c.All:
		for _, frame := range message.Stack {
			lines = append(lines, "  at "+frame.String())
		}
	case len(own) > 1 || (len(own) == 1 && (own[0].Place() != message.Source || !message.IsProblem())):
		lines = append(lines, own.Lines(shownFrames)...)
	}
	return strings.Join(lines, "\n")
}
