package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"tabwire/e2e/harness"
)

// stage is the work on one page, up to the next. Both tools use the same CSS, and agent-browser waits as its guide says.
type stage struct {
	lines []string
	wait  string
}

// giteaTask logs in, creates a repository with a README, opens an issue in it, and closes that with a comment.
func giteaTask(site, repository string) []stage {
	path := "/" + harness.GiteaUser + "/" + repository
	return []stage{
		{[]string{"cookies clear", "goto " + site + "/user/login"}, ""},
		{[]string{"fill '#user_name' " + harness.GiteaUser, "fill '#password' " + harness.GiteaPassword, "click 'form button.primary'"}, "wait .dashboard.feeds"},
		{[]string{"goto " + site + "/repo/create"}, ""},
		{[]string{"fill '#repo_name' " + repository, "fill '#description' 'A shop'", "check '[name=auto_init]'", "click 'form button.primary'"}, "wait '#readme'"},
		{[]string{"goto " + site + path + "/issues/new"}, ""},
		{[]string{"fill '#issue_title' 'Crash on start'", "fill 'textarea[name=content]' 'It crashes.'", "click '#new-issue button.primary'"}, "wait '#status-button'"},
		{[]string{"fill '#comment-form textarea[name=content]' Mended.", "click '#status-button'"}, "wait --text 'closed this issue'"},
	}
}

// compareTask times a whole task: as one batch, and as a batch for each page with a look at the next.
func (b *bench) compareTask() {
	gitea := b.gitea()
	var repositories []string
	job := func(tool *tool, atOnce bool) func() {
		return func() {
			repositories = append(repositories, fmt.Sprintf("task%d", len(repositories)))
			stages := giteaTask(gitea.URL, repositories[len(repositories)-1])
			var lines []string
			for i, each := range stages {
				lines = slices.Concat(lines, each.lines)
				if tool == b.agent && each.wait != "" {
					lines = append(lines, each.wait)
				}
				if !atOnce || i == len(stages)-1 {
					tool.batch(lines)
					lines = nil
				}
			}
		}
	}
	b.compare("Gitea task, one batch", page{}, job(b.tabwire, true), job(b.agent, true))
	b.compare("Gitea task, page by page", page{}, job(b.tabwire, false), job(b.agent, false))
	for _, name := range repositories {
		get := func(path, fields string) string {
			return gitea.API(b, http.MethodGet, "/repos/"+harness.GiteaUser+"/"+name+path, "").Get(fields).Raw
		}
		got := get("", "description") + get("/contents", "#.name") + get("/issues/1", "[title,body,state]") + get("/issues/1/comments", "#.body")
		if want := `"A shop"["README.md"]["Crash on start","It crashes.","closed"]["Mended."]`; got != want {
			b.Fatalf("the task left %s with %s, and not %s", name, got, want)
		}
	}
}

// batch runs lines in one call, which stops at a failure and ends by showing the page.
func (t *tool) batch(lines []string) {
	words := append([]string{"batch"}, lines...)
	if t.look != "" {
		for i, line := range words {
			if address, isGoto := strings.CutPrefix(line, "goto "); isGoto {
				words[i] = t.open + " " + address
			}
		}
		words = append(words, t.look, "--bail")
	}
	t.run(shellquote.Join(words...))
}
