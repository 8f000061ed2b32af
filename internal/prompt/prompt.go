// Package prompt gets a line from the person at the keyboard, or from whatever stands in for them.
package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

const maxAnswerBytes = 64 << 10

// Interactive reports whether in is a terminal.
func Interactive(in io.Reader) bool {
	file, isFile := in.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// Line shows a question and reads the answer. A hidden one is not echoed.
func Line(ctx context.Context, in io.Reader, out io.Writer, question string, hidden bool) (string, error) {
	read, echoes := func() ([]byte, error) { return readLine(in) }, Interactive(in)
	if echoes && hidden {
		terminal := int(in.(*os.File).Fd())
		before, err := term.GetState(terminal)
		if err != nil {
			return "", err
		}
		// An interrupt abandons the read, which would leave the terminal without echo.
		defer func() { _ = term.Restore(terminal, before) }()
		read, echoes = func() ([]byte, error) { return term.ReadPassword(terminal) }, false
	}
	fmt.Fprint(out, quote.Block(strings.TrimSpace(question))+" ")
	if !echoes {
		defer fmt.Fprintln(out)
	}
	var answer []byte
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		if err != nil && len(answer) == 0 {
			return "", noInput(err)
		}
		return strings.TrimSuffix(strings.TrimPrefix(string(answer), "\ufeff"), "\r"), nil
	}
}

func noInput(cause error) error {
	if errors.Is(cause, io.EOF) {
		cause = errors.New("standard input is empty")
	}
	return fault.New("no_input", "there is no answer to read: %w", cause).
		WithHint("run it in a terminal, or pipe the answer in")
}

// readLine goes byte by byte, so that the next line is left for the next question or command.
func readLine(in io.Reader) (line []byte, err error) {
	for next := make([]byte, 1); len(line) <= maxAnswerBytes; line = append(line, next[0]) {
		if _, err := io.ReadFull(in, next); err != nil || next[0] == '\n' {
			return line, err
		}
	}
	return nil, fmt.Errorf("the line is longer than %d bytes", maxAnswerBytes)
}
