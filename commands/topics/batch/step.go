package batch

import (
	"fmt"
	"strconv"
	"strings"

	"tabwire/commands/grammar"
	"tabwire/commands/output"
	"tabwire/commands/topics/batch/lines"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/playbooks/replay"
)

// step is a command's outcome. It names only the verb, since the arguments may hold a password.
type step struct {
	output.Envelope
	Number   int    `json:"step"`
	Verb     string `json:"verb,omitempty"`
	said     string
	ownLines bool // as in verb.Result
}

// text is the step's output under its number. The error that ends a sequence is left for stderr.
func (s step) text(env *verb.Env, withError bool) string {
	said := strings.TrimPrefix(s.said, " ")
	if !s.ownLines {
		// Masking comes first, since a margin would hide a secret that spans lines.
		said = withMargin(env.Secrets.Redact(said))
	}
	switch {
	case s.Error != nil && withError:
		said = strings.TrimSpace(said + "\n" + output.To(env.Process).ErrorText(s.Error))
	case s.Error != nil && said == "":
		said = s.Verb + " failed"
	case said == "":
		said = "ok"
	}
	return fmt.Sprintf("[%d] %s", s.Number, said)
}

// result is the step as a video's caption tells it.
func (s step) result() replay.StepResult {
	result := replay.StepResult{StepID: replay.StepID{Path: strconv.Itoa(s.Number)}, Action: s.Verb, Status: replay.Passed, Summary: s.said, Error: s.Error}
	if s.Error != nil {
		result.Status = replay.Failed
	}
	return result
}

// withMargin also marks a first line that reads like a step's failure.
func withMargin(text string) string {
	first, _, _ := strings.Cut(strings.ToLower(text), "\n")
	if strings.Contains(first, "error:") || strings.Contains(first, " failed") {
		text = "| " + text
	}
	return quote.Margin(text)
}

// parseLine checks all that can be known of a line without a browser.
func parseLine(parser *grammar.Parser, line lines.Line, outer verb.Options) (verb.Invocation, error) {
	if line.Err != nil {
		return verb.Invocation{}, line.Err
	}
	call, err := parser.BatchLine(line.Words, outer)
	if err != nil {
		return call, err
	}
	switch call.Command.(type) {
	case *batchCommand, *pipeCommand:
		return call, fault.New("bad_usage", "%s cannot be a step", call.Verb.Name).WithHint("give its commands as steps of their own")
	}
	return call, grammar.Precheck(call)
}
