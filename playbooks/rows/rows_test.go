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
	playbookstest.Library(t, "rows", content)
	table, err := rows.Read("rows", []string{"first_name", "zip"})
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
		"zip,ZIP\n1,2":                    "both stand for",
		"first_name,zip\n\"Ann,1\nBo,2":   "rows:2: extraneous or missing \"",
		"first_name\nZo\xeb":              "rows:2: this is not UTF-8",
		"{\"zip\":1}\n\n{\"zip\":}":       "rows:3: this is not valid JSON",
		"{\"zip\":1}\n[1]":                "rows:2: a row must be an object",
		"[{\"zip\":1}":                    "rows:1: ",
	} {
		if got, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %s, %v", content, got, err)
		}
	}
}
