// Package reading turns what a page shows into text: plain or Markdown, whole or in part.
package reading

import (
	"context"
	"strings"

	"tabwire/refs"
	"tabwire/refs/script"
)

// Span is a run of text that is marked alike.
type Span struct {
	Text   string `json:"text"`
	Href   string `json:"href"`
	Image  string `json:"image"`
	Code   bool   `json:"code"`
	Bold   bool   `json:"bold"`
	Italic bool   `json:"italic"`
	Struck bool   `json:"struck"`
}

// The kinds of block. A paragraph has none.
const (
	heading   = "heading"
	code      = "code"
	term      = "term" // what the blocks after it define
	tableHead = "head" // a table's first row
	tableRow  = "row"
)

// Block is a paragraph, heading, piece of code or table row.
type Block struct {
	Kind     string   `json:"kind"`
	Level    int      `json:"level"`
	Indent   int      `json:"indent"` // how many list items it is in
	Quote    int      `json:"quote"`  // how many quotations it is in
	Marker   string   `json:"marker"` // on a list item's first block
	Language string   `json:"language"`
	Spans    []Span   `json:"spans"`
	Cells    [][]Span `json:"cells"`
	Frame    string   `json:"frame"`
	Apart    bool     `json:"apart"`  // whether it is outside the part of the page that the last heading is in
	Anchor   bool     `json:"anchor"` // whether the URL's fragment points here
}

// Document is the text of a page and its frames.
type Document struct {
	refs.Facts
	Type   string  `json:"type"` // its media type
	Blocks []Block `json:"blocks"`
	// Fields are the texts among the blocks that are fields' values, if the request asks for them.
	Fields []string `json:"fields"`
	// PartialGrids counts the grids that draw only a part of their rows or columns.
	PartialGrids int `json:"partialGrids"`
	// PartialEditors counts the code editors that draw only a part of their text.
	PartialEditors int `json:"partialEditors"`
	// PixelTerminals counts the terminals whose text is nowhere in the page.
	PixelTerminals int `json:"pixelTerminals"`
	// Skipped says that the page has more elements than the request allows.
	Skipped bool `json:"skipped"`
	// SilentFrames counts the frames that did not answer.
	SilentFrames int `json:"-"`
}

const proseOp script.Op[Request, *Document] = "read.prose"

// Request says what to gather.
type Request struct {
	Ref      int  `json:"ref,omitempty"`
	Marked   bool `json:"marked,omitempty"`
	Main     bool `json:"main,omitempty"`
	Anchored bool `json:"anchored,omitempty"`
	Fields   bool `json:"fields,omitempty"`
	Enough   int  `json:"enough,omitempty"` // characters after which the rest is of no interest; 0 for all
	// MostElements has a larger page skipped. 0 allows any.
	MostElements int `json:"mostElements,omitempty"`
}

// Gather reads a frame and those inside it, with one call to each. It does not wake the tab.
func Gather(ctx context.Context, frame *refs.Frame, request Request) (*Document, error) {
	ask := proseOp.Query
	if request.Ref != 0 {
		ask = proseOp.Call // a failure names the element
	}
	document, err := ask(ctx, frame, request)
	if err != nil {
		return nil, err
	}
	request.Ref, request.Anchored, request.MostElements = 0, false, 0
	blocks := make([]Block, 0, len(document.Blocks))
	for _, block := range document.Blocks {
		if block.Frame == "" {
			blocks = append(blocks, block)
			continue
		}
		child, err := frame.Child(ctx, block.Frame)
		var inner *Document
		if err == nil {
			inner, err = Gather(ctx, child, request)
		}
		switch {
		case err == nil:
			blocks = append(blocks, inner.Blocks...)
			document.Fields = append(document.Fields, inner.Fields...)
			document.PartialGrids += inner.PartialGrids
			document.PartialEditors += inner.PartialEditors
			document.PixelTerminals += inner.PixelTerminals
			document.SilentFrames += inner.SilentFrames
		case refs.Unavailable(ctx, err):
			document.SilentFrames++
		default:
			return nil, err
		}
	}
	document.Blocks = blocks
	return document, nil
}

// Plain is the block's text without marks. Tabs part a row's cells.
func (b Block) Plain() string {
	if b.Cells == nil {
		return trimmed(joined(b.Spans), b.Kind == code)
	}
	cells := make([]string, len(b.Cells))
	for i, cell := range b.Cells {
		cells[i] = oneLine(joined(cell))
	}
	return strings.TrimRight(strings.Join(cells, "\t"), "\t")
}

func joined(spans []Span) string {
	if len(spans) == 1 {
		return spans[0].Text
	}
	var text strings.Builder
	for _, span := range spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

func trimmed(text string, keepIndent bool) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if keepIndent {
		return strings.TrimLeft(strings.TrimRight(text, " \t\n"), "\n")
	}
	return strings.ReplaceAll(strings.TrimSpace(text), " \n", "\n")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
