//go:build stress && linux

package stress

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

var gridRows = flag.Int("grid-rows", 10_000, "rows of each data grid, which has 30 columns")

func TestLargeGridsComeOutEqualToTheirData(t *testing.T) {
	browser := ownBrowser(t, false)
	for _, library := range []string{"ag-grid", "handsontable", "mui-grid", "virtual-table"} {
		t.Run(library, func(t *testing.T) {
			tw := newTool(t, browser)
			tw.must("goto", fmt.Sprintf("%s/widgets/%s.html?rows=%d&columns=30", harness.NewSite(t, "").URL, library, *gridRows), "--timeout", "3m")
			extracted := tw.try("extract", "--pages", "1000", "--timeout", "10m") // MUI has a pager.
			extracted.expect(t, "ok")
			rows, data := extracted.Get("data.rows").Array(), gjson.Parse(browser.Tab(t, library).Eval(t, "JSON.stringify(orders)").Str).Array()
			if len(rows) != *gridRows || len(data) != *gridRows || extracted.Get("data.more").Type != gjson.False {
				t.Fatalf("got %d rows of %d, and more is %s", len(rows), len(data), extracted.Get("data.more").Raw)
			}
			for i := range rows {
				if got, want := cellsOf(rows[i]), cellsOf(data[i]); got != want {
					t.Fatalf("row %d is %s, want %s", i+1, got, want)
				}
			}
			t.Logf("%d rows in %v", len(rows), extracted.took.Round(time.Second))
			tw.must("close", "--tab")
		})
	}
}

// cellsOf words a row. MUI draws a boolean as an icon that is called yes or no.
func cellsOf(row gjson.Result) string {
	var cells strings.Builder
	for name, value := range row.ForEach {
		fmt.Fprintf(&cells, "%s=%s;", name.Str, value.String())
	}
	return strings.NewReplacer("=yes;", "=true;", "=no;", "=false;").Replace(cells.String())
}
