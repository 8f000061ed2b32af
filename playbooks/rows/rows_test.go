package rows_test

import (
	"strings"
	"testing"

	"tabwire/playbooks/playbookstest"
	"tabwire/playbooks/rows"
	"tabwire/playbooks/vars"
)

func read(t *testing.T, content string) (string, error) {
	t.Helper()
	return readWith(t, rows.Source{}, content)
}

func readWith(t *testing.T, source rows.Source, content string) (string, error) {
	t.Helper()
	playbookstest.Library(t, "rows", content)
	source.Path = "rows"
	table, err := rows.Read(source, []string{"first_name", "zip"})
	var shown string
	for _, row := range table.Rows {
		shown += vars.JSON(row.Values)
	}
	return shown, err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = `{"first_name":"Zoë, A","zip":"007"}{"first_name":"Bo","zip":""}`
	for name, content := range map[string]string{
		"clean":          "first_name,zip\n\"Zoë, A\",007\nBo,\n",
		"Excel":          "\ufeffFirst Name;ZIP;Notes\r\nZoë, A;007;\"a\r\nb\"\r\n;;\r\nBo;;\r\n\r\n",
		"tabs":           "first_name\tzip\nZoë, A\t007\nBo\t",
		"old Mac":        "first_name;zip\rZoë, A;007\rBo;\r",
		"title":          "[Draft] 5\" list, 2027\n\nzip\n,,\n,first_name,zip\n,\"Zoë, A\",007\n,Bo,\n",
		"separator line": "sep=;\nfirst_name;zip\nZoë, A;007\nBo;\n",
		"typed":          "first name, zip\n\"Zoë, A\", 007\nBo, \n",
		"joined exports": "first_name,zip\n\"Zoë, A\",007\nfirst_name,zip\nBo,\n",
		"JSON lines":     "\ufeff{\"first_name\":\"Zoë, A\",\"zip\":\"007\"}\r\n\r\n{\"First name\":\"Bo\",\"zip\":\"\"}",
		"JSON list":      `[{"first_name":"Zoë, A","zip":"007"}, {"first_name":"Bo","zip":""}]`,
	} {
		t.Run(name, func(t *testing.T) {
			if got, err := read(t, content); got != want {
				t.Errorf("got %s, %v", got, err)
			}
		})
	}
}

func TestOneColumnWithDecimalCommas(t *testing.T) {
	if got, err := read(t, "zip\n1,5\n"); got != `{"zip":"1,5"}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"Ann,1\nBo,2":                     "no column is named",
		"first_name,zip\n":                "has no rows",
		"first_name,zip\nAnn, B,1":        "rows:2: this row has 3 cells",
		"Title\nfirst_name,zip\nTotal: 1": "rows:3: this row ends before the column zip",
		"first_name;zip\nA;1.000,5\nB;2 €\nSumme:;1.002,50": "rows:4: this row is the total",
		"zip,ZIP\n1,2":                  "both stand for",
		"first_name,zip\n\"Ann,1\nBo,2": "rows:2: extraneous or missing \"",
		"first_name\nZo\xeb":            "rows:2: this is not UTF-8",
		"{\"zip\":1}\n\n{\"zip\":}":     "rows:3: this is not valid JSON",
		"{\"zip\":1}\n[1]":              "rows:2: a row must be an object",
		"[{\"zip\":1}":                  "rows:1: ",
	} {
		if got, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %s, %v", content, got, err)
		}
	}
}

func TestARowNamedTotalIsARow(t *testing.T) {
	if got, err := read(t, "first_name,zip\nAnn,1\nBo,2\nTotal,4"); err != nil || !strings.Contains(got, "Total") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestEncodings(t *testing.T) {
	for _, each := range []struct{ encoding, content, want string }{
		{"windows-1252", "zip\nZo\xeb \x80", "Zoë €"},
		{"CP1251", "zip\n\xdf\xed", "Ян"},
		{"shift_jis", "zip\n\x95\x5c", "表"},
		{"utf-16le", "z\x00i\x00p\x00\n\x00\xeb\x00", "ë"},
		{"windows-1252", "\ufeffzip\nZoë", `"Zoë"`},
		{"", "zip\nZo\xeb", "rows:2: this is not UTF-8 text, or it holds a NUL character; --encoding"},
		{"utf-8", "zip\nZo\xeb", "rows:2: this is not UTF-8"},
		{"shift_jis", "zip\n1\n\xfd", "rows:3: this is not text in that encoding"},
		{"ansi", "zip\n1", `"ansi" is not a known encoding`},
	} {
		got, err := readWith(t, rows.Source{Encoding: each.encoding}, each.content)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, each.want) {
			t.Errorf("%q as %s: got %s", each.content, each.encoding, got)
		}
	}
}
