package batch

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"tabwire/commands/evidence"
	"tabwire/commands/grammar"
	"tabwire/commands/topics/batch/lines"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/textfile"
)

const maxBatchSteps = 100_000

type batchCommand struct {
	Commands  []string `arg:"" optional:"" sep:"none" name:"command" help:"A command with its arguments, as one word. With none, they are read from stdin."`
	File      string   `placeholder:"PATH" help:"Read the commands from this file, one to a line."`
	KeepGoing bool     `help:"Go on after a step fails."`
	evidence.VideoFlag
}

type batchData struct {
	Steps   []step `json:"steps"`
	Ran     int    `json:"ran"`
	Skipped int    `json:"skipped"`
	evidence.Files
}

func (c *batchCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	calls, err := c.plan(env)
	if err != nil {
		return verb.Result{}, err
	}
	collector, err := evidence.Start(env, "", c.Video)
	if err != nil {
		return verb.Result{}, err
	}
	defer collector.Close()
	run, filming := &sequence{env: env, keepGoing: c.KeepGoing, planned: len(calls)}, collector.NewRun(0, "")
	var steps []step
	for _, call := range calls {
		if filming != nil {
			call.OnTab = filming.OnTab
		}
		done := run.step(ctx, call, nil)
		filming.Step(ctx, done.result(), evidence.Pages{})
		steps = append(steps, done)
		if run.over(ctx) {
			break
		}
	}
	result := run.view(ctx)
	said := make([]string, len(steps))
	for i, done := range steps {
		said[i] = done.text(env, c.KeepGoing)
	}
	if at := result.Report.Location; at != nil && at.Heading() == run.heading {
		result.Text = strings.TrimPrefix(strings.TrimPrefix(result.Text, run.heading), "\n")
	}
	result.Text = strings.TrimSuffix(strings.Join(append(said, result.Text), "\n"), "\n")
	data, failure := batchData{Steps: steps, Ran: len(steps), Skipped: len(calls) - len(steps)}, run.exitError(ctx)
	filming.End(nil, failure)
	data.Video, err = collector.WriteVideo(ctx)
	result.Text, result.Data = strings.Join(append([]string{result.Text}, data.Lines()...), "\n"), data
	return result, cmp.Or(failure, err)
}

// plan reads and checks every command.
func (c *batchCommand) plan(env *verb.Env) ([]verb.Invocation, error) {
	source, unit, err := c.source(env)
	if err != nil {
		return nil, err
	}
	var calls []verb.Invocation
	parser := grammar.NewParser(env.Table)
	for line := range source {
		call, err := parseLine(parser, line, env.Options)
		if err != nil {
			return nil, fault.Reworded(err, fmt.Sprintf("%s%d: ", unit, line.Number), "; nothing was run")
		}
		if calls = append(calls, call); len(calls) > maxBatchSteps {
			return nil, fault.New("over_limit", "the batch is over the limit of %d steps", maxBatchSteps).WithHint("tabwire pipe    # has no limit")
		}
	}
	if len(calls) == 0 {
		return nil, fault.New("bad_usage", "the batch has no commands").WithHint("tabwire %s", env.Verb.Example)
	}
	return calls, nil
}

// source returns the batch's lines, and the words that go before a line's number in an error.
func (c *batchCommand) source(env *verb.Env) (source iter.Seq[lines.Line], unit string, err error) {
	var text []byte
	switch {
	case c.File != "" && len(c.Commands) > 0:
		return nil, "", fault.New("bad_usage", "batch takes commands or --file, not both").WithHint("tabwire batch --file steps.txt")
	case c.File != "":
		text, err = textfile.Read(c.File, lines.MaxBytes)
		return lines.Read(bytes.NewReader(text)), c.File + ":", err
	case len(c.Commands) > 0 && !slices.Equal(c.Commands, []string{"-"}):
		return c.arguments, "command ", nil
	}
	if text, err = io.ReadAll(io.LimitReader(env.In, lines.MaxBytes+1)); len(text) > lines.MaxBytes {
		err = fault.New("over_limit", "the batch is over the limit of %d MB", lines.MaxBytes/textfile.Megabyte).WithHint("tabwire pipe    # has no limit")
	}
	return lines.Read(bytes.NewReader(text)), "line ", err
}

func (c *batchCommand) arguments(yield func(lines.Line) bool) {
	for i, argument := range c.Commands {
		var found []lines.Line
		if lines.HoldsSeveral(argument) {
			found = slices.Collect(lines.Read(strings.NewReader(argument)))
		} else if words, err := lines.Split(strings.TrimSuffix(argument, "\r")); err != nil || len(words) > 0 {
			found = []lines.Line{{Words: words, Err: err}}
		}
		for _, line := range found {
			if line.Number = i + 1; !yield(line) {
				return
			}
		}
	}
}
