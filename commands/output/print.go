// Package output writes results and errors as text or JSON, with secrets masked.
package output

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

// Printer writes to a process's streams.
type Printer struct {
	Out, Err io.Writer
	Secrets  *secret.Redactor
}

// To returns a process's printer. Only a verb that answers as it goes needs one.
func To(process *verb.Process) Printer {
	return Printer{Out: process.Out, Err: process.Err, Secrets: process.Secrets}
}

// Print writes a command's outcome, with secrets masked, and returns its exit status.
func (p Printer) Print(options verb.Options, result verb.Result, err error) int {
	outcome, status := EnvelopeOf(result, err), 0
	if err != nil {
		status = outcome.Error.Exit
	}
	var writeErr error
	switch {
	case !options.JSON && result.Verbatim:
		writeErr = p.printMasked(result.Text, "")
		_ = p.PrintText("", outcome.Error)
	case !options.JSON:
		writeErr = p.PrintText(result.Text, outcome.Error)
	case !result.Printed:
		writeErr = p.PrintJSON(outcome)
	}
	// Output that was lost, as on a full disk, is no success.
	if writeErr != nil && status == 0 {
		_ = p.PrintText("", fault.New("write_failed", "cannot write the output: %w", writeErr))
		return fault.ExitFailed
	}
	return status
}

// PrintJSON writes one line, with secrets masked.
func (p Printer) PrintJSON(outcome any) error {
	line, err := encode(outcome)
	if err != nil {
		return err
	}
	masked := p.Secrets.RedactJSON(line)
	if object, isObject := bytes.CutSuffix(masked, []byte("}\n")); isObject && p.wasMasked(string(masked)) {
		masked = fmt.Appendf(nil, "%s,\"masked\":true}\n", object)
	}
	_, err = p.Out.Write(masked)
	return err
}

// printMasked says on stderr that masking changed the text, since stdout may be a program's to parse.
func (p Printer) printMasked(text, end string) error {
	text = p.Secrets.Redact(text)
	_, err := io.WriteString(p.Out, text+end)
	if p.wasMasked(text) {
		fmt.Fprintln(p.Err, "note: a secret in this output is masked as "+secret.Mask)
	}
	return err
}

// wasMasked also holds for output that its verb masked before it was cut or laid out.
func (p Printer) wasMasked(output string) bool {
	return p.Secrets.Changed() && strings.Contains(output, secret.Mask)
}

// PrintText writes text to stdout and a failure to stderr, with secrets masked. Either may be empty.
func (p Printer) PrintText(text string, failure *fault.Error) (err error) {
	if text != "" {
		err = p.printMasked(text, "\n")
	}
	if failure != nil {
		_, _ = io.WriteString(p.Err, paintLabels(p.Err, p.ErrorText(failure)))
	}
	return err
}

// ErrorText is a failure as stderr shows it, with secrets masked. A message may hold a page's text, so each of its
// further lines is indented, as those of a list are, or gets a margin.
func (p Printer) ErrorText(failure *fault.Error) string {
	message := strings.ReplaceAll(quote.Margin(p.Secrets.RedactMessage(failure.Message)), "\n|   ", "\n  ")
	text := "error: " + message + " (" + failure.Code + ")\n"
	if failure.Hint != "" {
		text += "hint: " + quote.Margin(p.Secrets.RedactMessage(failure.Hint)) + "\n"
	}
	return text
}
