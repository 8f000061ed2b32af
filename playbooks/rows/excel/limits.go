package excel

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"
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
	maxValueBytes    = textfile.Megabyte
	maxElements      = 3 * MaxCells // each may have a text, of two elements, and a formula
	maxDepth         = 100
)

// budget is how much of a workbook has been read.
type budget struct {
	name             string
	cells, textBytes int
}

func (b *budget) overLimit(format string, args ...any) error {
	return fault.New("over_limit", "%s is over the limit of %s", b.name, fmt.Sprintf(format, args...)).
		WithHint("copy the rows to a new workbook, or split them over several")
}

func (b *budget) count(cells, textBytes int) error {
	if b.cells, b.textBytes = b.cells+cells, b.textBytes+textBytes; b.cells > MaxCells || b.textBytes > maxTextBytes {
		return b.overLimit("%d cells, or of %d MB of text", MaxCells, maxTextBytes/textfile.Megabyte)
	}
	return nil
}

// checkArchive goes before the library, which takes a part with a wrong length or checksum as far as it can be read.
func (b *budget) checkArchive(content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(archive.File, func(file *zip.File) bool { return strings.HasSuffix(strings.ToLower(file.Name), ".xml.rels") }) {
		return errors.New("it is in another format, such as .ods, .numbers or .xlsb")
	}
	unpacked, elements := uint64(0), 0
	for _, file := range archive.File {
		if unpacked += min(file.UncompressedSize64, maxUnpackedBytes+1); unpacked > maxUnpackedBytes {
			return b.overLimit("%d MB unpacked", maxUnpackedBytes/textfile.Megabyte)
		}
		part, err := unpack(file)
		if err != nil {
			return err
		}
		if !bytes.HasPrefix(bytes.TrimLeft(part, "\ufeff \t\r\n"), []byte("<")) {
			continue
		}
		cost := elementCost(strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/")))
		for tag := range bytes.SplitSeq(part, []byte("<")) {
			if !bytes.HasPrefix(tag, []byte("/")) {
				elements += cost
			}
			if elements > maxElements || len(tag) > maxValueBytes {
				return b.overLimit("its texts and styles, or of %d MB in one value", maxValueBytes/textfile.Megabyte)
			}
		}
	}
	return nil
}

// elementCost weighs an element by the memory that the library keeps for it. Sheets are streamed.
func elementCost(part string) int {
	switch {
	case strings.HasPrefix(part, "xl/worksheets/"):
		return 0
	case part == "xl/sharedstrings.xml" || part == "xl/calcchain.xml" || strings.HasPrefix(part, "xl/pivotcache/"):
		return 1
	}
	return 6
}

func unpack(file *zip.File) ([]byte, error) {
	source, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	part := bytes.NewBuffer(make([]byte, 0, file.UncompressedSize64+bytes.MinRead))
	_, err = part.ReadFrom(source)
	return part.Bytes(), err
}
