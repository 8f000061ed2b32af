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

func envelopeOf(result Result, err error) envelope {
	outcome := envelope{OK: err == nil, Data: result.Data}
	if err != nil {
		outcome.Error = fault.From(err)
	} else if outcome.Data == nil {
		outcome.Data = Data{}
	}
	return outcome
}

// Print writes a command's outcome, with secrets masked, and returns its exit status.
func (p *Process) Print(options Options, result Result, err error) int {
	outcome, status := envelopeOf(result, err), 0
	if err != nil {
		status = outcome.Error.Exit
	}
	var writeErr error
	if !options.JSON {
		writeErr = p.printText(result.Text, outcome.Error)
	} else if !result.Printed {
		writeErr = p.printJSON(outcome)
	}
	// Output that was lost, as on a full disk, is no success.
	if writeErr != nil && status == 0 {
		_ = p.printText("", fault.Failed("write_failed", "cannot write the output: %w", writeErr))
		return fault.ExitFailed
	}
	return status
}

func (p *Process) printJSON(outcome any) error {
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
		_, _ = io.WriteString(p.Err, paintLabels(p.Err, quote.Block(p.Secrets.Redact(errorText(failure)))))
	}
	return err
}

func errorText(failure *fault.Error) string {
	text := "error: " + failure.Message + " (" + failure.Code + ")\n"
	if failure.Hint != "" {
		text += "hint: " + failure.Hint + "\n"
	}
	return text
}
