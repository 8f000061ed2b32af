package xlsx

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/textfile"
)

// MaxCells is the limit on the cells that are read from one workbook.
const MaxCells = 2_000_000

// A small archive can unpack to any size, so all that is read from one counts against these.
const (
	maxUnpackedBytes = 128 * textfile.Megabyte
	maxTextBytes     = 32 * textfile.Megabyte
	maxElements      = 5 * MaxCells
	maxTokenBytes    = textfile.Megabyte
	keptElementCost  = 10
	maxDepth         = 100
)

// archive is a workbook's parts, and how much of them has been read.
type archive struct {
	name                       string
	parts                      map[string]*zip.File // by their paths in lower case
	unpacked                   uint64
	elements, cells, textBytes int
}

func (a *archive) overLimit(format string, args ...any) error {
	return fault.New("over_limit", "%s is over the limit of %s", a.name, fmt.Sprintf(format, args...)).
		WithHint("copy the rows to a new workbook, or split them over several")
}

func (a *archive) count(cells, textBytes int) error {
	if a.cells, a.textBytes = a.cells+cells, a.textBytes+textBytes; a.cells > MaxCells || a.textBytes > maxTextBytes {
		return a.overLimit("%d cells, or of %d MB of text", MaxCells, maxTextBytes/textfile.Megabyte)
	}
	return nil
}

func (a *archive) damaged(cause error) error {
	if _, explained := errors.AsType[*fault.Error](cause); cause == nil || explained {
		return cause
	}
	return fault.New("invalid_rows", "%s cannot be read as a workbook: %w", a.name, cause).
		WithHint("open it in a spreadsheet, and save it as .xlsx or as CSV")
}

// decode reads a part as xml.Unmarshal would. A value that does not unmarshal itself may keep every element.
func (a *archive) decode(name string, into any) error {
	part := a.parts[strings.ToLower(name)]
	if part == nil {
		return a.damaged(fmt.Errorf("it has no %q", name))
	}
	// The reader fails on a part that is longer than it says.
	if a.unpacked += min(part.UncompressedSize64, maxUnpackedBytes+1); a.unpacked > maxUnpackedBytes {
		return a.overLimit("%d MB unpacked", maxUnpackedBytes/textfile.Megabyte)
	}
	content, err := part.Open()
	if err != nil {
		return a.damaged(err)
	}
	defer func() { _ = content.Close() }()
	tokens := &limitedTokens{archive: a, source: io.LimitedReader{R: content}, cost: keptElementCost}
	if _, streams := into.(xml.Unmarshaler); streams {
		tokens.cost = 1
	}
	tokens.decoder = xml.NewDecoder(bufio.NewReader(&tokens.source))
	if err = xml.NewTokenDecoder(tokens).Decode(into); err == nil {
		_, err = io.Copy(io.Discard, content) // The checksum is compared at the end.
	}
	return a.damaged(err)
}

// limitedTokens bounds what the decoder holds at once: one token, and the elements around it.
type limitedTokens struct {
	*archive
	source  io.LimitedReader
	decoder *xml.Decoder
	depth   int
	cost    int // of an element
}

func (l *limitedTokens) Token() (xml.Token, error) {
	l.source.N = maxTokenBytes
	token, err := l.decoder.RawToken()
	switch token.(type) {
	case xml.StartElement:
		l.depth, l.elements = l.depth+1, l.elements+l.cost
	case xml.EndElement:
		l.depth--
	}
	if l.source.N == 0 || l.depth > maxDepth || l.elements > maxElements {
		return nil, l.overLimit("%d elements, %d levels of nesting, or %d MB in one value", maxElements, maxDepth, maxTokenBytes/textfile.Megabyte)
	}
	return token, err
}

// eachElement visits the elements inside root, at any depth, except those that visit has read past.
func eachElement(decoder *xml.Decoder, root xml.StartElement, visit func(xml.StartElement) error) error {
	for {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok {
			err = visit(start)
		}
		if err != nil || token == root.End() {
			return err
		}
	}
}

// link leads from one part to another. Its kind is such as "worksheet".
type link struct{ kind, part string }

// linksOf returns a part's links by their ids. The part "" is the archive itself.
func (a *archive) linksOf(name string) (map[string]link, error) {
	var list struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	folder, base := path.Split(name)
	err := a.decode(folder+"_rels/"+base+".rels", &list)
	links := map[string]link{}
	for _, each := range list.Relationship {
		target, absolute := strings.CutPrefix(each.Target, "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		links[each.ID] = link{kind: path.Base(each.Type), part: target}
	}
	return links, err
}

func partOfKind(links map[string]link, kind string) string {
	for _, each := range links {
		if each.kind == kind {
			return each.part
		}
	}
	return ""
}
