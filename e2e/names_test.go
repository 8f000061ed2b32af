package e2e

import (
	_ "embed"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

//go:embed testdata/names.html
var namingCases string

// TestNamesAgreeWithChrome compares each control's name with the one in the browser's own accessibility tree.
func TestNamesAgreeWithChrome(t *testing.T) {
	browser := harness.Headless(t)
	cli := harness.NewCLI(t, browser)
	site := harness.NewSite(t, "")
	site.Handle("/python/", http.StripPrefix("/python", http.FileServer(http.Dir(harness.PythonDocs))))
	gitea := harness.StartGitea(t)
	gitea.API(t, http.MethodPost, "/user/repos", `{"name": "shop", "auto_init": true}`)
	for _, url := range []string{
		site.Page("names.html", namingCases),
		site.URL + "/python/library/functions.html", site.URL + "/python/py-modindex.html",
		site.URL + "/widgets/mui.html", site.URL + "/widgets/radix.html", site.URL + "/widgets/dates.html", site.URL + "/widgets/lit.html",
		gitea.URL + "/user/login", gitea.URL + "/" + harness.GiteaUser + "/shop",
	} {
		cli.Run("-q", "goto", url)
		elements := gjson.Get(cli.Run("--json", "snapshot", "--all"), "data.elements").Array()
		chromes := browser.Tab(t, url).AccessibilityNodes(t, "data-ref")
		compared := 0
		for _, element := range elements {
			node, known := chromes[element.Get("ref").Str]
			want := strings.Join(strings.Fields(node.Get("name.value").Str), " ")
			role, got := element.Get("role").Str, element.Get("name").Str
			// Roles of our own are named by their text, and a guess stands for no name.
			if !known || strings.HasSuffix(role, "able") {
				continue
			}
			if strings.HasPrefix(got, "~") {
				got = ""
			}
			compared++
			if start, cut := strings.CutSuffix(got, "…"); got != want && (!cut || !strings.HasPrefix(want, start)) {
				t.Errorf("%s: %s %s is named %q; Chrome says %q", url, element.Get("ref"), role, got, want)
			}
		}
		if compared < 4 {
			t.Errorf("%s: only %d names were compared", url, compared)
		}
		t.Logf("%s: %d names compared", url, compared)
	}
}
