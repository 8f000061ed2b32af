package verb

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Envelope is a command's one line of JSON.
type Envelope struct {
	OK    bool         `json:"ok"`
	Error *fault.Error `json:"error,omitempty"`
	Data  Data         `json:"data,omitzero"`
}

func EnvelopeOf(result Result, err error) Envelope {
	outcome := Envelope{OK: err == nil, Data: result.Data}
	if err != nil {
		outcome.Error = fault.From(err)
	} else if outcome.Data == nil {
		outcome.Data = Data{}
	}
	return outcome
}

// Print writes a command's outcome, with secrets masked, and returns its exit status.
func (p *Process) Print(options Options, result Result, err error) int {
	outcome, status := EnvelopeOf(result, err), 0
	if err != nil {
		status = outcome.Error.Exit
	}
	var writeErr error
	if !options.JSON {
		writeErr = p.PrintText(result.Text, outcome.Error)
	} else if !result.Printed {
		writeErr = p.PrintJSON(outcome)
	}
	// Output that was lost, as on a full disk, is no success.
	if writeErr != nil && status == 0 {
		_ = p.PrintText("", fault.Failed("write_failed", "cannot write the output: %w", writeErr))
		return fault.ExitFailed
	}
	return status
}

func (p *Process) PrintJSON(outcome any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(outcome); err != nil {
		return err
	}
	_, err := p.Out.Write(p.Secrets.RedactJSON(line.Bytes()))
	return err
}

func (p *Process) PrintText(text string, failure *fault.Error) (err error) {
	if text != "" {
		_, err = io.WriteString(p.Out, p.Secrets.Redact(text)+"\n")
	}
	if failure != nil {
		_, _ = io.WriteString(p.Err, paintLabels(p.Err, quote.Block(p.Secrets.Redact(ErrorText(failure)))))
	}
	return err
}

func ErrorText(failure *fault.Error) string {
	text := "error: " + failure.Message + " (" + failure.Code + ")\n"
	if failure.Hint != "" {
		text += "hint: " + failure.Hint + "\n"
	}
	return text
}

// paintLabels colours the labels of an error report, for a terminal whose user has not asked for no colour.
func paintLabels(to io.Writer, report string) string {
	file, isFile := to.(*os.File)
	kind := os.Getenv("TERM")
	if !isFile || kind == "" || kind == "dumb" || os.Getenv("NO_COLOR") != "" || !term.IsTerminal(int(file.Fd())) {
		return report
	}
	const red, cyan, plain = "\x1b[1;31m", "\x1b[36m", "\x1b[0m"
	report = strings.Replace(report, "error:", red+"error:"+plain, 1)
	return strings.Replace(report, "\nhint:", "\n"+cyan+"hint:"+plain, 1)
}
