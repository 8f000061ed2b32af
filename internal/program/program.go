// Package program runs the user's own tools, such as op and aws, with no shell between.
package program

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

const (
	maxComplaint = 300
	// A tool may leave an agent of its own behind that holds its output open.
	outputGrace = time.Second
)

// Run finds name on PATH, gives it input and returns what it printed. What it printed is never part of an error.
func Run(ctx context.Context, input []byte, name string, args ...string) ([]byte, error) {
	var output, complaint bytes.Buffer
	command := exec.CommandContext(ctx, name, args...)
	command.Stdout, command.Stderr, command.WaitDelay = &output, &complaint, outputGrace
	if input != nil {
		command.Stdin = bytes.NewReader(input)
	}
	err := command.Run()
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return output.Bytes(), nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fault.New("timeout", "%s did not finish in time", name).
			WithHint("unlock or sign in to %s first, or allow more time with --timeout", name)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, fault.New("program_failed", "the program %s is not on PATH", name).
			WithHint("install %s, or add its folder to PATH", name)
	}
	cause := err.Error()
	if said := strings.TrimSpace(complaint.String()); said != "" {
		cause = quote.Line(quote.Clip(said, maxComplaint))
	}
	return nil, fault.New("program_failed", "%s failed: %s", name, cause).
		WithHint("check that %s is signed in, and that what it was asked for exists", name)
}
