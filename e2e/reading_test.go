package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

func TestGiteaIssuesInOneCall(t *testing.T) {
	const issues = 60
	gitea := harness.StartGitea(t)
	repo := "/repos/" + harness.GiteaUser + "/harbour"
	gitea.API(t, "POST", "/user/repos", `{"name":"harbour"}`)
	for n := range issues {
		title := []string{"Crane stalls", `Quote "this", <b>& that</b>`, "Größe über 9", "=SUM(A1)"}[n%4]
		gitea.API(t, "POST", repo+"/issues", fmt.Sprintf(`{"title":%q}`, title))
	}
	var want []string
	for page := 1; page <= 2; page++ {
		for _, issue := range gitea.API(t, "GET", fmt.Sprintf("%s/issues?limit=30&page=%d", repo, page), "").Array() {
			want = append(want, "#"+issue.Get("number").String()+" "+issue.Get("title").Str)
		}
	}

	cli := harness.NewCLI(t, harness.Headless(t))
	cli.Run("goto", gitea.URL+"/"+harness.GiteaUser+"/harbour/issues")
	data := gjson.Get(cli.Run("--json", "extract", "--pages", "9"), "data")
	var got []string
	for _, row := range data.Get("rows").Array() {
		got = append(got, row.Get("index").Str+" "+row.Get("title").Str)
	}
	// Issues made within one second come in no fixed order.
	slices.Sort(got)
	slices.Sort(want)
	if len(want) != issues || !slices.Equal(got, want) || data.Get("more").Raw != "false" {
		t.Errorf("extracted %s\nthe API has %q", data.Raw, want)
	}
}

func TestPythonDocsQuestionInFewCalls(t *testing.T) {
	// Three characters a token is what these views cost in o200k_base, at worst.
	const budget = 5000 * 3
	site := harness.NewSite(t, "")
	site.Handle("/python/", http.StripPrefix("/python/", http.FileServer(http.Dir(harness.PythonDocs))))
	cli := harness.NewCLI(t, harness.Headless(t))
	var shown, last string
	for _, call := range [][]string{
		{"goto", site.URL + "/python/"},
		{"fill", "role=textbox", "str.removeprefix", "--nth", "0", "--submit"},
		{"-q", "click", `role=link[name="str.removeprefix"]`, "--timeout", "30s"},
		{"read", "--find", "str.removeprefix"},
	} {
		last = cli.Run(call...)
		shown += last
	}
	if !strings.Contains(last, "return string[len(prefix):]. Otherwise, return a copy of the original string") {
		t.Errorf("the answer is not in %q", last)
	}
	if len(shown) > budget {
		t.Errorf("it took %d characters", len(shown))
	}
}
