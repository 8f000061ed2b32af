// Package yamldoc reads YAML that users wrote: within limits, with positions, and with scalars as they were typed.
// It also makes nodes that read back as they were meant.
package yamldoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
)

// The limits on a document. Its size is counted again with every alias written out.
const (
	MaxBytes = 8 * textfile.Megabyte
	maxDepth = 100
	maxNodes = 1_000_000
)

// Position is a place in a file. Lines and columns count from 1.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// At returns the position of a node.
func At(file string, node *yaml.Node) Position { return Position{file, node.Line, node.Column} }

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Parse returns the root of the only document in text. In the tree, aliases and merge keys are already resolved.
func Parse(file string, text []byte) (*yaml.Node, error) {
	// Each mark begins about one value, and counting them is a hundred times quicker than parsing.
	marks := 0
	for _, mark := range []string{",", ":", "- ", "-\n", "["} {
		marks += bytes.Count(text, []byte(mark))
	}
	if marks > maxNodes {
		return nil, tooMany(file)
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, invalid(Position{file, 1, 1}, "the file is empty").WithHint("check that it was saved")
		case errors.Is(err, io.EOF):
			aliases := resolver{file: file, sizes: map[*yaml.Node]size{}}
			_, err := aliases.resolve(root, 1)
			return root, err
		case err != nil:
			return nil, syntaxError(file, text, err)
		case IsEmpty(document.Content[0]):
		case root != nil:
			return nil, invalid(At(file, document.Content[0]), "a second document starts here").
				WithHint("remove the --- line above it, or move it to a file of its own")
		default:
			root = document.Content[0]
		}
	}
}

func syntaxError(file string, text []byte, err error) error {
	at, cause := Position{file, 1, 1}, strings.TrimPrefix(err.Error(), "yaml: ")
	if place, rest, found := strings.Cut(cause, ": "); found && strings.HasPrefix(place, "line ") {
		at.Line, _ = strconv.Atoi(strings.TrimPrefix(place, "line "))
		cause = rest
	}
	if strings.HasPrefix(cause, "exceeded max depth") {
		return tooDeep(at)
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
		if tab := bytes.IndexByte(indent, '\t'); tab >= 0 && (number == at.Line || number == at.Line+1) {
			return invalid(Position{file, number, tab + 1}, "a tab indents this line, which YAML does not allow").
				WithHint("indent with spaces")
		}
		if before, _, found := bytes.Cut(line, []byte("\u00a0")); found && number >= at.Line-1 && number <= at.Line+1 {
			return invalid(Position{file, number, utf8.RuneCount(before) + 1}, "a no-break space stands here, which YAML does not take for a space").
				WithHint("replace it with an ordinary space")
		}
		if number == at.Line {
			at.Column = len(indent) + 1
		}
	}
	return invalid(at, "this is not valid YAML: %s", cause).
		WithHint(`check the indentation from this line on, and put quotes around values with { } [ ] # or ": "`)
}

func tooMany(file string) error {
	return fault.New("over_limit", "%s has more than the limit of %d values", file, maxNodes).WithHint("split it into smaller files")
}

func tooDeep(at Position) error {
	return fault.New("over_limit", "%s: the nesting is deeper than the limit of %d levels", at, maxDepth).
		WithHint("flatten it, and check that no alias is used inside its own anchor")
}

func invalid(at Position, format string, args ...any) *fault.Error {
	return fault.New("invalid_yaml", "%s: %s", at, fmt.Sprintf(format, args...))
}
