// Package excel gets the cells of a workbook from excelize, as they are shown. It adds the limits and checks that the
// library lacks, and corrects the values that it would show wrongly.
package excel

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"tabwire/internal/fault"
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

// Workbook is an open file.
type Workbook struct {
	Sheets []Sheet

	budget
	file    *excelize.File
	formats *formatter
}

// Sheet is one tab of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	xml    []byte
}

// Open reads all but the cells. The name is for errors.
func Open(name string, content []byte) (*Workbook, error) {
	w := &Workbook{budget: budget{name: name}}
	return w, w.damaged(w.open(content))
}

func (w *Workbook) open(content []byte) (err error) {
	if bytes.HasPrefix(content, []byte(compoundMark)) {
		return errors.New("it is in the older .xls format, or has a password")
	}
	if err := w.checkArchive(content); err != nil {
		return err
	}
	// With the two limits equal, nothing is unpacked to a temporary file, and so there is nothing to close.
	w.file, err = excelize.OpenReader(bytes.NewReader(content),
		excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes, RawCellValue: true})
	if err != nil {
		return err
	}
	if w.Sheets = w.worksheets(); len(w.Sheets) == 0 {
		return errors.New("it has no sheets")
	}
	disguiseEscapes(w.file)
	w.formats, err = newFormatter(w.file)
	return err
}

// worksheets leaves out the tabs that are charts.
func (w *Workbook) worksheets() (sheets []Sheet) {
	parts := map[string]string{}
	for name := range w.file.Relationships.Range { // The package's and the workbook's.
		var links struct {
			Relationship []struct {
				ID     string `xml:"Id,attr"`
				Type   string `xml:",attr"`
				Target string `xml:",attr"`
			}
		}
		_ = xml.Unmarshal(w.part(name), &links) // The library has read it.
		for _, link := range links.Relationship {
			target, absolute := strings.CutPrefix(link.Target, "/")
			if !absolute {
				target = path.Join(fmt.Sprint(name), "../..", target)
			}
			if path.Base(link.Type) == "worksheet" {
				parts[link.ID] = target
			}
		}
	}
	for _, sheet := range w.file.WorkBook.Sheets.Sheet {
		if name, ok := parts[sheet.ID]; ok {
			sheets = append(sheets, Sheet{Name: sheet.Name, Hidden: sheet.State != "" && sheet.State != "visible", xml: w.part(name)})
		}
	}
	return sheets
}

func (w *Workbook) part(name any) []byte {
	stored, _ := w.file.Pkg.Load(name)
	content, _ := stored.([]byte)
	return content
}

func (w *Workbook) damaged(cause error) error {
	if _, explained := errors.AsType[*fault.Error](cause); cause == nil || explained {
		return cause
	}
	return fault.New("invalid_rows", "%s cannot be read as a workbook: %w", w.name, cause).
		WithHint("open it in a spreadsheet, and save it as .xlsx or as CSV")
}
