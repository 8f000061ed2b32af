// Package verbtest gives tests a process and an Env that have a home folder of their own, and no browser.
package verbtest

import (
	"bytes"
	"cmp"
	"strings"
	"testing"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

// Process prints to buffers.
type Process struct {
	*verb.Process
	Stdout, Stderr bytes.Buffer
}

// NewProcess returns one that is ready to run the verbs of a table.
func NewProcess(t *testing.T, table verb.Table) *Process {
	t.Helper()
	t.Setenv("TABWIRE_HOME", t.TempDir())
	p := &Process{}
	p.Process = verb.NewProcess(table, verb.Streams{In: strings.NewReader(""), Out: &p.Stdout, Err: &p.Stderr})
	if err := p.Open(verb.Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

// Env returns that of a command in this process. A call without a verb gets a row that says nothing.
func (p *Process) Env(t *testing.T, call verb.Invocation) *verb.Env {
	t.Helper()
	call.Verb = cmp.Or(call.Verb, &verb.Verb{})
	env, err := verb.NewEnv(p.Process, call)
	if err != nil {
		t.Fatal(err)
	}
	return env
}

// Code is an error's code, or "" for none.
func Code(err error) string {
	if err == nil {
		return ""
	}
	return fault.From(err).Code
}
