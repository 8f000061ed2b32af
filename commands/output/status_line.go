package output

import (
	"fmt"
	"io"
)

const eraseLine = "\r\x1b[K"

// StatusLine shows progress on the last line of a terminal, and nowhere else.
type StatusLine struct {
	to    io.Writer // nil if that is no terminal
	drawn bool
}

// NewStatusLine draws nothing yet.
func NewStatusLine(to io.Writer) *StatusLine {
	if !isTerminal(to) {
		return &StatusLine{}
	}
	return &StatusLine{to: to}
}

// Show replaces the line's text.
func (s *StatusLine) Show(text string) {
	if s.to != nil {
		fmt.Fprint(s.to, eraseLine, text)
		s.drawn = true
	}
}

// Clear makes room for other output.
func (s *StatusLine) Clear() {
	if s.drawn {
		fmt.Fprint(s.to, eraseLine)
		s.drawn = false
	}
}

// Erase makes room without knowing whether a line is drawn, as another goroutine's may be.
func (s *StatusLine) Erase() { s.Show("") }
