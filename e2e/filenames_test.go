package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

// With --click the browser names the file, so it is the judge of the names that tabwire works out.
func TestDownloadsAreNamedAsTheBrowserNamesThem(t *testing.T) {
	t.Parallel()
	const sheet = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	site, cli := harness.NewSite(t, ""), harness.NewCLI(t, harness.Headless(t))
	cases := []struct{ path, kind, disposition, want string }{
		{"get", "text/csv", `attachment; filename=Q3 report (final) [2].csv`, "Q3 report (final) [2].csv"},
		{"get", "text/csv", `attachment;FileName = "a; b.csv" ; size=3;`, "a; b.csv"},
		{"get", "text/csv", `attachment; filename="R%C3%A9sum%C3%A9%201.csv"`, "Résumé 1.csv"},
		{"get", "text/csv", `attachment; filename="100%.csv"`, "100%.csv"},
		{"get", "text/csv", `attachment; filename="=?UTF-8?B?0J7RgtGH0ZHRgi5jc3Y=?="`, "Отчёт.csv"},
		{"get", "text/csv", `attachment; filename==?windows-1251?Q?=D1=F7=B8=F2.csv?=`, "Счёт.csv"},
		{"get", "text/csv", `attachment; filename="plain.csv"; filename*=iso-8859-1'de'Gr%FC%DFe.csv`, "Grüße.csv"},
		{"get", "text/csv", `attachment; filename*=UTF-8''%FF.csv; filename=second.csv`, "second.csv"},
		{"get", "text/csv", `attachment; filename="請求書.csv"`, "請求書.csv"},
		{"export", sheet, `attachment`, "export.xlsx"},
		{"export.php", sheet, `attachment`, "export.php"},
		{"get", sheet, `attachment; filename=sales`, "sales"},
		{"blob", "application/octet-stream", ``, "blob"},
	}
	links := "<!doctype html>"
	for n, each := range cases {
		path := fmt.Sprintf("/%d/%s", n, each.path)
		links += fmt.Sprintf(`<a id=l%d href="%s">file</a> `, n, path)
		site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", each.kind)
			w.Header().Set("Content-Disposition", each.disposition)
			fmt.Fprint(w, "\x00\x01")
		})
	}
	site.HandleFunc("/links", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, links) })
	cli.Run("goto", site.URL+"/links")
	for n, each := range cases {
		for _, how := range []string{"--", "--click"} {
			saved := cli.Run("--json", "download", "--out", t.TempDir(), how, fmt.Sprintf("#l%d", n))
			if got := filepath.Base(gjson.Get(saved, "data.path").Str); got != each.want {
				t.Errorf("download %s of %s with %q is named %q, want %q", how, each.path, each.disposition, got, each.want)
			}
		}
	}
}
