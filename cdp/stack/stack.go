// Package stack reads the stacks of exceptions and messages, and maps places in scripts and style sheets to their
// sources.
package stack

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

const (
	maxFrames    = 20
	longestName  = 100
	longestPlace = 300
)

// Frame is a place in a file. Lines and columns count from 1, and are 0 if unknown.
type Frame struct {
	Function string `json:"function,omitempty"`
	URL      string `json:"url"`
	Line     int    `json:"line,omitempty"`
	Column   int    `json:"column,omitempty"`
	// Library says that the file is in node_modules, or on its source map's ignore list.
	Library bool `json:"library,omitempty"`
	// Unmapped says that the place is the generated file's, though there may be a source: its map could not be read.
	Unmapped bool `json:"unmapped,omitempty"`

	// address is URL before its credentials were masked.
	address, scriptID string
}

// At is the frame for a place in a file.
func At(address string, line, column int) Frame {
	return Frame{URL: quote.Clip(secret.MaskURL(address), 2*longestPlace), Line: line, Column: column, Library: strings.Contains(address, "/node_modules/"), address: address}
}

// Place is the file and the line.
func (f Frame) Place() string { return f.place(f.Line) }

func (f Frame) place(numbers ...int) string {
	parts := []string{quote.Clip(f.URL, longestPlace)}
	for _, number := range numbers {
		if number > 0 {
			parts = append(parts, strconv.Itoa(number))
		}
	}
	place := strings.Join(parts, ":")
	if f.Unmapped {
		place += ", source map not read"
	}
	return place
}

// String is the frame as a stack trace has it, on one line.
func (f Frame) String() string {
	if f.Function == "" {
		return quote.Line(f.place(f.Line, f.Column))
	}
	return quote.Line(quote.Clip(f.Function, longestName) + " (" + f.place(f.Line, f.Column) + ")")
}

// Stack has the innermost call first.
type Stack []Frame

// Own is the stack without its libraries' frames or, if nothing else is in it, the innermost of them.
func (s Stack) Own() Stack {
	if own := slices.DeleteFunc(slices.Clone(s), func(frame Frame) bool { return frame.Library }); len(own) > 0 {
		return own
	}
	return s[:min(len(s), 1)]
}

// Lines words at most so many of its Own frames, to go under a message.
func (s Stack) Lines(most int) (lines []string) {
	own := s.Own()
	for _, frame := range own[:min(len(own), most)] {
		lines = append(lines, "  at "+frame.String())
	}
	return lines
}

// OfCall reads the protocol's CallFrame, or anything with the same members.
func OfCall(call gjson.Result) Frame {
	number := func(name string) int {
		if value := call.Get(name); value.Exists() {
			return int(value.Int()) + 1
		}
		return 0
	}
	frame := At(call.Get("url").Str, number("lineNumber"), number("columnNumber"))
	frame.Function, frame.scriptID = call.Get("functionName").Str, call.Get("scriptId").Str
	return frame
}

// OfTrace reads the protocol's StackTrace.
func OfTrace(trace gjson.Result) (frames Stack) {
	for _, call := range trace.Get("callFrames").Array() {
		if frame := OfCall(call); frame.URL != "" && len(frames) < maxFrames {
			frames = append(frames, frame)
		}
	}
	return frames
}

// OfException reads the protocol's ExceptionDetails. While no client listens, the browser keeps only the innermost
// frame, and the rest is in the error's own text.
func OfException(details gjson.Result) Stack {
	traced, written := OfTrace(details.Get("stackTrace")), OfError(details.Get("exception"))
	switch {
	case len(written) > len(traced):
		return written
	case len(traced) == 0 && details.Get("url").Str != "":
		return Stack{OfCall(details)}
	}
	return traced
}

// OfError reads the stack that V8 writes into an Error, from the protocol's RemoteObject.
func OfError(object gjson.Result) (frames Stack) {
	if object.Get("subtype").Str != "error" {
		return nil
	}
	for line := range strings.Lines(object.Get("description").Str) {
		if frame, ok := parseFrame(strings.TrimRight(line, "\n")); ok && len(frames) < maxFrames {
			frames = append(frames, frame)
		}
	}
	return frames
}

// parseFrame reads "    at name (url:line:column)", which may have no name and brackets.
func parseFrame(line string) (Frame, bool) {
	place, isFrame := strings.CutPrefix(line, "    at ")
	place = strings.TrimPrefix(place, "async ")
	var function string
	if name, rest, isNamed := strings.Cut(place, " ("); isNamed && strings.HasSuffix(rest, ")") {
		function, place = name, strings.TrimSuffix(rest, ")")
	}
	var numbers [2]int
	for i := range numbers {
		colon := strings.LastIndexByte(place, ':')
		number, err := strconv.Atoi(place[colon+1:])
		if colon < 0 || err != nil {
			return Frame{}, false
		}
		numbers[i], place = number, place[:colon]
	}
	frame := At(place, numbers[1], numbers[0])
	frame.Function = function
	return frame, isFrame && !strings.HasSuffix(place, "<anonymous>")
}
