package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

func giteaWithLabels(t *testing.T, labels ...string) *harness.Gitea {
	gitea := harness.StartGitea(t)
	gitea.API(t, "POST", "/user/repos", `{"name": "shop", "auto_init": true}`)
	for _, label := range labels {
		gitea.API(t, "POST", "/repos/"+harness.GiteaUser+"/shop/labels", `{"name": "`+label+`", "color": "#aa0000"}`)
	}
	return gitea
}

func TestAGiteaTaskRecordedByRefsReplaysOnAFreshGitea(t *testing.T) {
	recorded := giteaWithLabels(t, "bug", "bugfix", "docs")
	cli := harness.NewCLI(t, harness.Headless(t))
	ref := func(name string) string {
		t.Helper()
		page := cli.Run("--json", "snapshot")
		for _, element := range gjson.Get(page, "data.elements").Array() {
			if strings.EqualFold(strings.Trim(element.Get("name").Str, "~ *"), name) || element.Get("value").Str == name {
				return element.Get("ref").Str
			}
		}
		t.Fatalf("no %q in\n%s", name, gjson.Get(page, "data.view").Str)
		return ""
	}
	cli.Run("record", "start")
	cli.Run("goto", recorded.URL)
	cli.Run("click", ref("Sign In"))
	cli.Run("fill", ref("Username or Email Address"), harness.GiteaUser)
	cli.Run("fill", ref("Password"), harness.GiteaPassword, "--submit")
	cli.Run("goto", recorded.URL+"/"+harness.GiteaUser+"/shop/issues")
	cli.Run("click", ref("New Issue"))
	cli.Run("fill", ref("Title"), "Mugs arrive chipped")
	cli.Run("fill", ref("Leave a comment"), "Two of three.")
	cli.Run("click", ref("Labels"))
	cli.Run("click", ref("bug"))
	cli.Run("press", "Escape")
	cli.Run("click", ref("Create Issue"))
	book := filepath.Join(t.TempDir(), "issue.yaml")
	cli.Run("record", "stop", "--out", book)
	text, _ := os.ReadFile(book)
	if t.Log(string(text)); strings.Contains(string(text), harness.GiteaPassword) {
		t.Error("the playbook holds the password")
	}

	// The labels have other ids and another order there.
	fresh := giteaWithLabels(t, "api", "docs", "bugfix", "bug")
	t.Log(harness.NewCLI(t, harness.Headless(t)).Run("replay", book, "--var", "base_url="+fresh.URL, "--var", "password="+harness.GiteaPassword, "--check"))
	issues := fresh.API(t, "GET", "/repos/"+harness.GiteaUser+"/shop/issues", "")
	got := issues.Get("#.[title,body,labels.#.name]").Raw
	if want := `[["Mugs arrive chipped","Two of three.",["bug"]]]`; got != want {
		t.Errorf("the fresh Gitea has %s, want %s", got, want)
	}
}
