// Package lines reads the commands of a batch: one to a line, with a shell's quoting and none of its expansion.
package lines

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding"

	"tabwire/internal/fault"
	"tabwire/internal/shellwords"
	"tabwire/internal/textfile"
)

// MaxBytes bounds one line of a stream, and the whole of a batch that is read before it runs.
const MaxBytes = 16 * textfile.Megabyte

// Line is one command, or the reason why it cannot be read.
type Line struct {
	Number int // from 1, counting blank lines and comments
	Words  []string
	Err    error
}

// Read yields each command as soon as its line ends. After an error in the stream itself, it yields no more.
func Read(source io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		decoded := &failureKeeper{Reader: textfile.Decode(source)}
		scanner := bufio.NewScanner(decoded)
		scanner.Buffer(nil, MaxBytes)
		scanner.Split(anyLineEnd(decoded))
		number := 1
		for ; scanner.Scan(); number++ {
			words, err := Split(scanner.Text())
			if (err != nil || len(words) > 0) && !yield(Line{number, words, err}) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(Line{Number: number, Err: unreadable(err)})
		}
	}
}

// failureKeeper tells a stream that broke from one that ended, which a bufio.SplitFunc is not told.
type failureKeeper struct {
	io.Reader
	failed bool
}

func (k *failureKeeper) Read(into []byte) (int, error) {
	n, err := k.Reader.Read(into)
	k.failed = err != nil && !errors.Is(err, io.EOF)
	return n, err
}

// anyLineEnd splits at LF, CRLF or CR. It never waits to see what follows a CR, as the writer may be waiting too.
func anyLineEnd(source *failureKeeper) bufio.SplitFunc {
	afterCR, searched := false, 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		searched = max(searched, start)
		if at := bytes.IndexAny(data[searched:], "\r\n"); at >= 0 {
			end := searched + at
			afterCR, searched = data[end] == '\r', 0
			return end + 1, data[start:end], nil
		}
		// Half a line is another command than the one meant.
		if atEOF && len(data) > start && !source.failed {
			searched = 0
			return len(data), data[start:], nil
		}
		searched = len(data)
		return 0, nil, nil
	}
}

func unreadable(cause error) error {
	switch {
	case errors.Is(cause, bufio.ErrTooLong):
		return fault.New("over_limit", "the line is over the limit of %d MB", MaxBytes/textfile.Megabyte).
			WithHint("put a long script in a file, and run it with eval --file")
	case errors.Is(cause, encoding.ErrInvalidUTF8):
		return notText()
	}
	return fault.New("unreadable_file", "cannot read the commands: %w", cause).WithHint("check what feeds stdin")
}

func notText() error {
	return fault.New("bad_encoding", "this is not UTF-8 text").WithHint("save it with the UTF-8 encoding")
}

// Split returns a command's words, or none for a blank line or a comment. A line may also be a JSON array of words,
// which any language can write safely.
func Split(line string) (words []string, err error) {
	// Files that were joined have a byte order mark in the middle.
	line = strings.TrimLeft(line, " \t\r\n\u00a0\ufeff")
	switch {
	case strings.ContainsRune(line, 0):
		return nil, notText()
	case strings.HasPrefix(line, "#"):
		return nil, nil
	case strings.HasPrefix(line, "["):
		if json.Unmarshal([]byte(line), &words) != nil || len(words) == 0 {
			return nil, fault.New("bad_line", "a line that starts with [ must be a JSON array of strings").
				WithHint(`["fill", "#note", "two\nlines"]`)
		}
	default:
		words, err = shellwords.Split(line[:commandEnd(line, '#')])
		if errors.Is(err, shellwords.ErrAmbiguous) {
			return nil, fault.New("bad_line", "%w", err).WithHint(`put it in single quotes: upload e4 '\\server\share\a.pdf'`)
		}
		if err != nil {
			return nil, fault.New("bad_line", "a quote is left open, or the line ends in a backslash").
				WithHint(`put a word with an apostrophe in double quotes: fill e4 "it's"`)
		}
	}
	if len(words) > 1 && words[0] == "tabwire" {
		words = words[1:]
	}
	return words, nil
}

// HoldsSeveral reports whether text has a line break outside quotes, and so is a list of commands.
func HoldsSeveral(text string) bool {
	text = strings.TrimSpace(text)
	return commandEnd(text, '\n') < len(text) || (strings.HasPrefix(text, "#") && strings.Contains(text, "\n"))
}

// commandEnd finds the first line break, or the first comment, outside quotes. Only a # that stands alone starts a
// comment: #id is a selector.
func commandEnd(text string, mark byte) int {
	var quote shellwords.Quote
	for at := 0; at < len(text); at++ {
		switch char := text[at]; {
		case char == '\\' && quote != '\'':
			at++
		case quote.Take(char):
		case char == mark && (mark == '\n' || (blankAt(text, at-1) && blankAt(text, at+1))):
			return at
		}
	}
	return len(text)
}

func blankAt(text string, at int) bool {
	return at >= 0 && at < len(text) && (text[at] == ' ' || text[at] == '\t')
}
