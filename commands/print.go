package commands

import (
	"bytes"
	"encoding/json"
	"io"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// envelope is a command's one line of JSON.
type envelope struct {
	OK    bool         `json:"ok"`
	Error *fault.Error `json:"error,omitempty"`
	Data  Data         `json:"data,omitzero"`
}

// Print writes a command's outcome, with secrets masked, and returns its exit status.
func (p *Process) Print(options Options, result Result, err error) int {
	outcome, status := envelope{OK: err == nil, Data: result.Data}, 0
	if err != nil {
		outcome.Error = fault.From(err)
		status = outcome.Error.Exit
	} else if outcome.Data == nil {
		outcome.Data = Data{}
	}
	var writeErr error
	if options.JSON {
		writeErr = p.printJSON(outcome)
	} else {
		writeErr = p.printText(result.Text, outcome.Error)
	}
	// Output that was lost, as on a full disk, is no success.
	if writeErr != nil && status == 0 {
		_ = p.printText("", fault.Failed("write_failed", "cannot write the output: %w", writeErr))
		return fault.ExitFailed
	}
	return status
}

func (p *Process) printJSON(outcome envelope) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(outcome); err != nil {
		return err
	}
	_, err := p.Out.Write(p.Secrets.RedactJSON(line.Bytes()))
	return err
}

func (p *Process) printText(text string, failure *fault.Error) (err error) {
	if text != "" {
		_, err = io.WriteString(p.Out, p.Secrets.Redact(text)+"\n")
	}
	if failure != nil {
		report := "error: " + failure.Message + " (" + failure.Code + ")\n"
		if failure.Hint != "" {
			report += "hint: " + failure.Hint + "\n"
		}
		_, _ = io.WriteString(p.Err, paintLabels(p.Err, quote.Block(p.Secrets.Redact(report))))
	}
	return err
}
