package batch

import (
	"context"
	"fmt"
	"io"
	"strings"

	"tabwire/commands/grammar"
	"tabwire/commands/output"
	"tabwire/commands/topics/batch/lines"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

type pipeCommand struct {
	KeepGoing bool `help:"Go on after a step fails."`
}

type pipeData struct {
	Ran int `json:"ran"`
}

func (c *pipeCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	input := make(chan lines.Line)
	go feed(ctx, env.In, input)
	// The rest of stdin is commands, not a step's input.
	env.In = strings.NewReader("")
	run := &sequence{env: env, keepGoing: c.KeepGoing}
	parser := grammar.NewParser(env.Table)
	for !run.over(ctx) {
		var line lines.Line
		select {
		case line = <-input:
		case <-ctx.Done():
		}
		if line.Number == 0 {
			break
		}
		call, err := parseLine(parser, line, env.Options)
		if err != nil {
			err = fault.Reworded(err, fmt.Sprintf("line %d: ", line.Number), "")
		}
		done := run.step(ctx, call, err)
		if env.Options.JSON && done.Error != nil && !c.KeepGoing {
			// The last line is the failure, as with any command.
			return run.failedAnswer(ctx, done)
		}
		if err := c.answer(env, done); err != nil {
			return verb.Result{}, fault.New("write_failed", "cannot write the answer to step %d: %w", done.Number, err)
		}
	}
	result, err := run.view(ctx), run.exitError(ctx)
	result.Printed = !result.HasData() && ctx.Err() == nil
	result.Data = pipeData{Ran: run.ran}
	return result, err
}

func (c *pipeCommand) answer(env *verb.Env, done step) error {
	if env.Options.JSON {
		return output.To(env.Process).PrintJSON(done)
	}
	return output.To(env.Process).PrintText(done.text(env, c.KeepGoing), nil)
}

// feed reads on a goroutine of its own, since a read of stdin cannot be interrupted.
func feed(ctx context.Context, source io.Reader, input chan<- lines.Line) {
	defer close(input)
	for line := range lines.Read(source) {
		select {
		case input <- line:
		case <-ctx.Done():
			return
		}
	}
}

// failedAnswer is a pipe's last line: the step that failed, with the view.
func (s *sequence) failedAnswer(ctx context.Context, done step) (verb.Result, error) {
	if seen := s.view(ctx); seen.HasData() {
		done.Data = output.Merged{seen.Report, done.Data}
	}
	_ = output.To(s.env.Process).PrintJSON(done) // the exit status says that it failed, whether or not this is read
	return verb.Result{Printed: true}, s.exitError(ctx)
}
