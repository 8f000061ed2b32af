// Package shellwords splits a line as a POSIX shell does, except that no backslash of a Windows path is lost.
package shellwords

import (
	"errors"
	"strings"

	"github.com/kballard/go-shellquote"
)

// ErrAmbiguous is for a word such as \\server\share, where some backslashes could be escapes and others cannot.
var ErrAmbiguous = errors.New("a word has backslashes that may be escapes or part of a path")

// What a shell would read as more than a letter, and so what a backslash is put before.
const escapable = " \t\n\\'\"`#$&*?;|<>()[]{}!~^,="

// Quote is the mark that is open at some place in a line, or 0.
type Quote byte

// Take moves past a character that is not escaped, and reports whether that is a quote mark or stands within quotes.
func (q *Quote) Take(char byte) bool {
	switch {
	case *q == 0 && char != '"' && char != '\'':
		return false
	case *q == 0:
		*q = Quote(char)
	case *q == Quote(char):
		*q = 0
	}
	return true
}

// Split keeps a backslash that stands before a character which needs no escape, as in C:\Users.
func Split(line string) ([]string, error) {
	var spelled strings.Builder
	var quote Quote
	var kept, escaped bool // in this word, outside quotes
	wordStart := 0
	for at := 0; at < len(line); at++ {
		switch char := line[at]; {
		case char == '\\' && quote != '\'' && at+1 < len(line):
			escapes := strings.IndexByte(escapable, line[at+1]) >= 0
			// In double quotes a shell keeps lone backslashes too, but would halve the two that begin a share's name.
			if before := line[wordStart:at]; quote == 0 || (strings.HasPrefix(line[wordStart:], `"\\`) && (before == `"` || !escapes)) {
				kept, escaped = kept || !escapes || (isDrive(before) && line[at+1] != '\\'), escaped || escapes
			}
			if kept && escaped {
				return nil, ErrAmbiguous
			}
			if spelled.WriteByte('\\'); !escapes && quote == 0 {
				spelled.WriteByte('\\')
			}
			at++
		case quote.Take(char):
		case char == ' ' || char == '\t' || char == '\n':
			kept, escaped, wordStart = false, false, at+1
		}
		spelled.WriteByte(line[at])
	}
	return shellquote.Split(spelled.String())
}

func isDrive(text string) bool {
	return len(text) == 2 && text[1] == ':' && 'A' <= text[0] && text[0] <= 'Z'
}
