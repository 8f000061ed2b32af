package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Share is a running tabwire share.
type Share struct {
	// Ready is closed once it serves, or has ended.
	Ready <-chan struct{}

	command *exec.Cmd
	log     string
	ended   chan struct{}
	err     error
}

// StartShare starts a command that runs tabwire share. It ends with the test.
func StartShare(t T, command *exec.Cmd) *Share {
	t.Helper()
	dir, err := scratchDir()
	check(t, err)
	log, err := os.Create(filepath.Join(dir, "share.log"))
	check(t, err)
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	check(t, command.Start())
	ready := make(chan struct{})
	s := &Share{Ready: ready, command: command, log: log.Name(), ended: make(chan struct{})}
	go func() {
		defer close(s.ended)
		s.err = command.Wait()
	}()
	go func() {
		defer close(ready)
		for !strings.Contains(s.Output(), "sharing ") {
			select {
			case <-s.ended:
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	t.Cleanup(s.Kill)
	return s
}

// Output is all that it has printed so far.
func (s *Share) Output() string {
	text, _ := os.ReadFile(s.log)
	return string(text)
}

// Await waits until it has printed a text.
func (s *Share) Await(t T, text string) {
	t.Helper()
	if !within(Timeout, func() bool { return strings.Contains(s.Output(), text) }) {
		t.Fatalf("tabwire share did not print %q:\n%s", text, s.Output())
	}
}

// Wait returns its exit status.
func (s *Share) Wait(t T) int {
	t.Helper()
	select {
	case <-s.ended:
	case <-time.After(Timeout):
		t.Fatalf("tabwire share did not end:\n%s", s.Output())
	}
	return ExitStatus(t, s.err)
}

// Interrupt is Ctrl-C, and returns its exit status.
func (s *Share) Interrupt(t T) int {
	t.Helper()
	_ = s.command.Process.Signal(os.Interrupt)
	return s.Wait(t)
}

// Kill ends it with no chance to tidy up.
func (s *Share) Kill() {
	_ = s.command.Process.Kill()
	<-s.ended
}
