// Package xlsx reads the cells of a workbook as they are shown.
//
// It does not use excelize, whose init would add 1.5 ms to every command, and others ignore formats such as 00000.
package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"tabwire/playbooks/rows/numfmt"
)

const (
	zipMark = "PK\x03\x04"
	// Excel's older format, which also wraps a workbook that has a password.
	compoundMark = "\xd0\xcf\x11\xe0"
)

// IsWorkbook reports whether content is that of some spreadsheet, which Open reads or explains.
func IsWorkbook(content []byte) bool {
	return bytes.HasPrefix(content, []byte(zipMark)) || bytes.HasPrefix(content, []byte(compoundMark))
}

// Workbook is a file's sheets, and what their cells refer to.
type Workbook struct {
	Sheets []Sheet

	archive
	strings  []string
	formats  []*numfmt.Format // by style
	from1904 bool
	// uncalculated is set by programs that write formulas with made-up results.
	uncalculated bool
}

// Sheet is one tab of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// Open reads all but the cells. The name is for errors.
func Open(name string, content []byte) (*Workbook, error) {
	w := &Workbook{archive: archive{name: name, parts: map[string]*zip.File{}}}
	if bytes.HasPrefix(content, []byte(compoundMark)) {
		return nil, w.damaged(errors.New("it is in the older .xls format, or has a password"))
	}
	files, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, w.damaged(err)
	}
	for _, file := range files.File {
		w.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	root, _ := w.linksOf("") // Without any, it is some other archive.
	main := partOfKind(root, "officeDocument")
	if !strings.HasSuffix(main, ".xml") {
		return nil, w.damaged(errors.New("it is in another format, such as .ods, .numbers or .xlsb"))
	}
	links, err := w.linksOf(main)
	if err == nil {
		err = w.readSheetList(main, links)
	}
	if part := partOfKind(links, "styles"); err == nil && part != "" {
		err = w.readStyles(part)
	}
	if part := partOfKind(links, "sharedStrings"); err == nil && part != "" {
		err = w.decode(part, &stringsReader{w})
	}
	return w, err
}

func (w *Workbook) readSheetList(part string, links map[string]link) error {
	var workbook struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := w.decode(part, &workbook); err != nil {
		return err
	}
	w.from1904, w.uncalculated = workbook.Properties.From1904, workbook.Calculation.OnLoad
	for _, sheet := range workbook.Sheets {
		if to := links[sheet.Link]; to.kind == "worksheet" {
			w.Sheets = append(w.Sheets, Sheet{Name: sheet.Name, Hidden: sheet.State != "" && sheet.State != "visible", part: to.part})
		}
	}
	if len(w.Sheets) == 0 {
		return w.damaged(errors.New("it has no sheets"))
	}
	return nil
}

func (w *Workbook) readStyles(part string) error {
	var styles struct {
		Custom []struct {
			ID   int    `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		OfCells []struct {
			Format int `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	if err := w.decode(part, &styles); err != nil {
		return err
	}
	formats := map[int]*numfmt.Format{}
	for _, custom := range styles.Custom {
		// Parsed, each character takes about as much room as a cell.
		if err := w.count(len(custom.Code), 0); err != nil {
			return err
		}
		formats[custom.ID] = new(numfmt.Parse(custom.Code))
	}
	for _, style := range styles.OfCells {
		if formats[style.Format] == nil {
			formats[style.Format] = new(numfmt.Parse(numfmt.BuiltIn(style.Format)))
		}
		w.formats = append(w.formats, formats[style.Format])
	}
	return nil
}

// stringsReader reads the table of texts that cells share.
type stringsReader struct{ *Workbook }

func (s *stringsReader) UnmarshalXML(decoder *xml.Decoder, root xml.StartElement) error {
	return eachElement(decoder, root, func(start xml.StartElement) error {
		if start.Name.Local != "si" {
			return nil
		}
		if len(s.strings) == MaxCells {
			return s.overLimit("%d cells", MaxCells)
		}
		var item richText
		err := decoder.DecodeElement(&item, &start)
		s.strings = append(s.strings, item.String())
		return err
	})
}

// richText leaves out the phonetic guide that Japanese text carries.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (r richText) String() string { return unescape(r.Plain + strings.Join(r.Runs, "")) }

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:_x[[:xdigit:]]{4}_)+`) })

// unescape reads _x000D_, which is how a workbook writes what XML cannot hold.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes().ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for digits := range strings.FieldsFuncSeq(run, func(r rune) bool { return r == '_' || r == 'x' }) {
			unit, _ := strconv.ParseUint(digits, 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
