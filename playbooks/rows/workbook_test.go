package rows_test

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"tabwire/playbooks/rows"
)

const (
	namespace     = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	sharedStrings = `<sst` + namespace + `><si><t>first_name</t></si><si><t>zip</t></si>
		<si><r><t>Zo</t></r><r><rPr><b/></rPr><t>ë_x000D_</t></r><rPh><t>ゾエ</t></rPh></si><si><t>_xD83D__xDE00_</t></si></sst>`
	styles = `<styleSheet` + namespace + `><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
		<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`
	sheetPart = "xl/worksheets/sheet1.xml"
	headings  = `<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>`
)

// workbook has sheets named sheet1, sheet2 and so on. One that starts with ! is hidden.
func workbook(settings string, sheets ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	add := func(name, content string) {
		part, _ := archive.Create(name)
		_, _ = io.WriteString(part, content)
	}
	link := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"/>`, id, relationships, kind, target)
	}
	links, list := link("a", "styles", "styles.xml")+link("b", "sharedStrings", "/xl/sharedStrings.xml"), ""
	for i, sheet := range sheets {
		name, state := fmt.Sprint("sheet", i+1), map[bool]string{true: "hidden", false: "visible"}[strings.HasPrefix(sheet, "!")]
		links += link(name, "worksheet", "worksheets/"+name+".xml")
		list += fmt.Sprintf(`<sheet name="%s" state="%s" r:id="%[1]s"/>`, name, state)
		add("xl/worksheets/"+name+".xml", `<worksheet`+namespace+`><sheetData>`+sheet+`</sheetData></worksheet>`)
	}
	add("_rels/.rels", `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`+link("a", "officeDocument", "xl/workbook.xml")+"</Relationships>")
	add("xl/_rels/workbook.xml.rels", `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`+links+"</Relationships>")
	add("xl/workbook.xml", `<workbook`+namespace+` xmlns:r="`+relationships+`">`+settings+"<sheets>"+list+"</sheets></workbook>")
	add("xl/styles.xml", styles)
	add("xl/SharedStrings.xml", sharedStrings)
	_ = archive.Close()
	return out.String()
}

// row takes each cell as its XML, or as plain text.
func row(cells ...string) string {
	for i, cell := range cells {
		if !strings.HasPrefix(cell, "<") {
			cells[i] = `<c t="inlineStr"><is><t>` + cell + `</t></is></c>`
		}
	}
	return "<row>" + strings.Join(cells, "") + "</row>"
}

func hidden(row string) string { return strings.Replace(row, "<row>", `<row hidden="1">`, 1) }

func numbered(number int, row string) string {
	return strings.Replace(row, "<row", fmt.Sprintf(`<row r="%d"`, number), 1)
}

func merged(area string) string { return `<mergeCell ref="` + area + `"/>` }

func TestWorkbooks(t *testing.T) {
	const ann, bo = `{"first_name":"Ann","zip":"1"}`, `{"first_name":"Bo","zip":"2"}`
	annRow, boRow := row("Ann", "1"), row("Bo", "2")
	one := func(sheet string) string { return workbook("", sheet) }
	withZip := func(cell string) string { return one(headings + row("A", cell)) }
	zipIs := func(text string) string { return `{"first_name":"A","zip":"` + text + `"}` }
	two, filtered := workbook("", headings+annRow, headings+boRow), one(headings+hidden(annRow)+boRow)
	for name, each := range map[string]struct {
		source        rows.Source
		content, want string
	}{
		"rich text":          {content: withZip(`<c t="s"><v>2</v></c>`), want: zipIs(`Zoë\r`)},
		"leading zeros":      {content: withZip(`<c s="1"><v>501</v></c>`), want: zipIs("00501")},
		"date":               {content: withZip(`<c s="2"><v>46390</v></c>`), want: zipIs("2027-01-03")},
		"strict date":        {content: withZip(`<c s="2" t="d"><v>2027-01-03T00:00:00Z</v></c>`), want: zipIs("2027-01-03")},
		"date from 1904":     {content: workbook(`<workbookPr date1904="true"/>`, headings+row("A", `<c s="2"><v>44928</v></c>`)), want: zipIs("2027-01-03")},
		"hours from 1904":    {content: formatted(`<workbookPr date1904="1"/>`, "[h]:mm", `<v>1.5</v>`), want: zipIs("36:00")},
		"escaped emoji":      {content: withZip(`<c t="s"><v>3</v></c>`), want: zipIs("😀")},
		"escaped result":     {content: withZip(`<c t="str"><f>C2</f><v>a_x000D_</v></c>`), want: zipIs(`a\r`)},
		"text like an error": {content: withZip("#N/A"), want: zipIs("#N/A")},
		"rows far apart":     {source: rows.Source{HiddenRows: rows.SkipHidden}, content: one(numbered(3, headings) + numbered(7, hidden(annRow)) + numbered(9, boRow)), want: bo},
		"boolean":            {content: withZip(`<c t="b"><v>0</v></c>`), want: zipIs("FALSE")},
		"formula":            {content: withZip(`<c s="1"><f>SUM(C2:F2)</f><v>7</v></c>`), want: zipIs("00007")},
		"empty last cell":    {content: one(headings + row("A")), want: zipIs("")},
		"empty formulas":     {content: one(headings + annRow + row(`<c t="str"><f>""</f><v></v></c>`, `<c s="1"/>`)), want: ann},
		"notes beside":       {content: one(headings + row("Ann", "1", `<c r="F2" t="e"><v>#N/A</v></c>`)), want: ann},
		"merged title":       {content: one(row("zip") + row() + headings + annRow + merged("A1:B2")), want: ann},
		"merged header":      {content: one(row("first_name", "zip", "Phone") + row("", "", "home") + annRow + merged("A1:A2") + merged("B1:B2")), want: ann},
		"merged down":        {content: one(headings + annRow + row("covered", "2") + merged("A2:A3")), want: ann + `{"first_name":"Ann","zip":"2"}`},
		"merged record":      {content: one(headings + annRow + row() + boRow + merged("A2:A3") + merged("B2:B3")), want: ann + bo},
		"other sheets":       {content: workbook("", row("Read me"), "!"+headings+boRow, headings, headings+annRow), want: ann},
		"named sheet":        {source: rows.Source{Sheet: "SHEET2"}, content: two, want: bo},
		"skip hidden":        {source: rows.Source{HiddenRows: rows.SkipHidden}, content: filtered, want: bo},
		"run hidden":         {source: rows.Source{HiddenRows: rows.RunHidden}, content: filtered, want: ann + bo},

		"two sheets":       {content: two, want: `several sheets: "sheet1", "sheet2"`},
		"no such sheet":    {source: rows.Source{Sheet: "sheet3"}, content: two, want: `no sheet "sheet3"`},
		"sheet of a CSV":   {source: rows.Source{Sheet: "sheet1"}, content: "zip\n1", want: "not a workbook"},
		"hidden row":       {content: filtered, want: "rows:2: this row is hidden"},
		"only a header":    {content: one(headings), want: "has no rows"},
		"no header":        {content: one(annRow), want: "no column is named"},
		"error value":      {content: withZip(`<c t="e"><v>#N/A</v></c>`), want: "rows:2: the cell B2 shows #N/A"},
		"no such date":     {content: withZip(`<c s="2"><v>-1</v></c>`), want: "B2 shows ####"},
		"no result":        {content: withZip(`<c><f>1+1</f><v/></c>`), want: "never calculated"},
		"made-up result":   {content: workbook(`<calcPr fullCalcOnLoad="1"/>`, headings+row("A", `<c><f>1+1</f><v>0</v></c>`)), want: "never calculated"},
		"long number":      {content: withZip(`<c><v>4.11111111111111E+15</v></c>`), want: "more than 15 digits"},
		"merged across":    {content: one(headings + row("North") + annRow + merged("A2:B2")), want: "B2 is merged"},
		"sum":              {content: one(headings + annRow + row("All", `<c><f>SUM(B2:B2)</f><v>1</v></c>`)), want: "rows:3: the cell B3 adds up"},
		"table's total":    {content: withZip(`<c><f>SUBTOTAL(109,People[zip])</f><v>1</v></c>`), want: "B2 adds up"},
		"no such string":   {content: withZip(`<c t="s"><v>9</v></c>`), want: "no valid value"},
		"no such style":    {content: withZip(`<c s="9"><v>46390</v></c>`), want: "B2 has no valid style"},
		"row out of order": {content: one(headings + numbered(3, annRow) + numbered(2, boRow)), want: "row 2 is out of place"},
		"wrong checksum":   {content: repacked(two, sheetPart, "", func(h *zip.FileHeader) { h.CRC32++ }), want: "checksum"},
		"ods":              {content: repacked(two, "xl/_rels/workbook.xml.rels", "", func(h *zip.FileHeader) { h.Name = "mimetype" }), want: "another format"},
		"torn sheet":       {content: one(headings + annRow + "<row>"), want: "cannot be read as a workbook"},
		"torn archive":     {content: two[:len(two)/2], want: "cannot be read as a workbook"},
		"xls":              {content: "\xd0\xcf\x11\xe0", want: "older .xls format"},

		"deep":        {content: one(strings.Repeat("<a>", 200)), want: "over the limit"},
		"long value":  {content: withZip(strings.Repeat("a", 2<<20)), want: "over the limit"},
		"far cells":   {content: one(strings.Repeat(row(`<c r="XFD1"><v>1</v></c>`), 200)), want: "over the limit"},
		"many styles": {content: repacked(two, "xl/styles.xml", strings.Repeat("<xf/>", 1_000_001), nil), want: "over the limit"},
		"repeated text": {content: repacked(one(row(strings.Repeat(`<c t="s"><v>0</v></c>`, 100))), "xl/SharedStrings.xml",
			"<sst"+namespace+"><si><t>"+strings.Repeat("a", 500_000)+"</t></si></sst>", nil), want: "over the limit"},
		"wide merge": {content: one(annRow + strings.Repeat(boRow, 200) + merged("A1:XFD1048576")), want: "over the limit"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := readWith(t, each.source, each.content)
			if refused := err != nil && strings.Contains(err.Error(), each.want); !refused && (err != nil || got != each.want) {
				t.Errorf("got %s, %v; want %s", got, err, each.want)
			}
		})
	}
}

// repacked is a workbook with one part changed: its header, and its content unless that is "".
func repacked(book, name, content string, change func(*zip.FileHeader)) string {
	from, _ := zip.NewReader(strings.NewReader(book), int64(len(book)))
	var out strings.Builder
	to := zip.NewWriter(&out)
	for _, part := range from.File {
		switch {
		case part.Name != name:
		case content != "":
			replaced, _ := to.Create(name)
			_, _ = io.WriteString(replaced, content)
			continue
		default:
			change(&part.FileHeader)
		}
		_ = to.Copy(part)
	}
	_ = to.Close()
	return out.String()
}

func TestZipBombIsRefusedUnread(t *testing.T) {
	for size, want := range map[uint64]string{1 << 40: "128 MB unpacked", 10: "cannot be read as a workbook"} {
		book := repacked(workbook("", headings), sheetPart, "", func(h *zip.FileHeader) { h.UncompressedSize64 = size })
		if _, err := read(t, book); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a part said to have %d bytes: got %v", size, err)
		}
	}
}

// By default, the library unpacks a sheet of over 16 MB to a temporary file.
func TestLargeSheetLeavesNoTemporaryFile(t *testing.T) {
	book := workbook("", headings+row("Ann", "1")+strings.Repeat("<!--"+strings.Repeat(" ", 1<<19)+"-->", 34))
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	table, err := rows.Read(rows.Source{Path: rows.Stdin, In: strings.NewReader(book)}, []string{"zip"})
	if left, _ := os.ReadDir(temporary); err != nil || len(table.Rows) != 1 || len(left) > 0 {
		t.Errorf("got %v, %v, and left %v", table.Rows, err, left)
	}
}
