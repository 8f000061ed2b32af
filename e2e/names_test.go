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
		chromes := chromeNames(t, browser.Tab(t, url))
		compared := 0
		for _, element := range elements {
			want, known := chromes[element.Get("ref").Str]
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

// chromeNames maps each stamped element's ref to its name in the accessibility tree.
func chromeNames(t *testing.T, tab harness.Tab) map[string]string {
	t.Helper()
	document, err := harness.Call(tab.Socket, "DOM.getDocument", map[string]any{"depth": -1, "pierce": true})
	if err != nil {
		t.Fatal(err)
	}
	refs := map[int64]string{}
	var collect func(node gjson.Result)
	collect = func(node gjson.Result) {
		attributes := node.Get("attributes").Array()
		for i := 0; i < len(attributes); i += 2 {
			if attributes[i].Str == "data-ref" {
				refs[node.Get("backendNodeId").Int()] = attributes[i+1].Str
			}
		}
		for _, child := range append(node.Get("children").Array(), node.Get("shadowRoots").Array()...) {
			collect(child)
		}
	}
	collect(document.Get("root"))
	tree, err := harness.Call(tab.Socket, "Accessibility.getFullAXTree", nil)
	if err != nil {
		t.Fatal(err)
	}
	names := map[string]string{}
	for _, node := range tree.Get("nodes").Array() {
		if ref := refs[node.Get("backendDOMNodeId").Int()]; ref != "" && !node.Get("ignored").Bool() {
			names[ref] = strings.Join(strings.Fields(node.Get("name.value").Str), " ")
		}
	}
	return names
}
