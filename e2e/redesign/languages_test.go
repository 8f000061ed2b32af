package redesign

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tabwire/e2e/harness"
	"tabwire/refs"
)

var languages = flag.String("languages", "de-DE", "the languages in which to look for what was recorded in English")

// The first of each list is seen before the login.
var (
	giteaPages = []string{
		"/user/login", "/tester/notes/issues/new", "/", "/tester/notes", "/tester/notes/issues", "/tester/notes/issues/1",
		"/tester/notes/labels", "/tester/notes/settings", "/repo/create", "/user/settings", "/-/admin/users",
	}
	unseenGiteaPages = []string{
		"/user/sign_up", "/explore/repos", "/tester", "/issues", "/tester/notes/milestones", "/tester/notes/milestones/new",
		"/tester/notes/branches", "/tester/notes/commits/branch/main", "/tester/notes/releases/new", "/tester/notes/src/branch/main/README.md",
		"/org/create", "/user/settings/account", "/user/settings/applications", "/-/admin/users/new",
	}
)

// control is what testdata/controls.js says of one.
type control struct {
	Path, Href string
	Shared     bool // it is in the header or footer of many pages
	recall     *refs.Recall
}

func seededGitea(t *testing.T) *harness.Gitea {
	gitea := harness.StartGitea(t)
	gitea.API(t, "POST", "/user/repos", `{"name": "notes", "auto_init": true, "default_branch": "main"}`)
	gitea.API(t, "POST", "/user/repos", `{"name": "recipes"}`)
	gitea.API(t, "POST", "/admin/users", `{"username": "ada", "email": "ada@example.test", "password": "another-horse-9"}`)
	for i, word := range []string{"Tyres", "Brakes", "Lights"} {
		for path, body := range map[string]string{
			"labels": `{"name": "%s", "color": "#00aabb"}`, "milestones": `{"title": "%s done"}`, "branches": `{"new_branch_name": "fix-%s"}`,
			"issues": `{"title": "Check the %s", "body": "Soon."}`,
		} {
			gitea.API(t, "POST", "/repos/tester/notes/"+path, fmt.Sprintf(body, word))
		}
		gitea.API(t, "POST", "/repos/tester/notes/issues/1/comments", `{"body": "Remark `+strconv.Itoa(i+1)+`"}`)
	}
	return gitea
}

// open loads a page, and waits until its scripts have stopped adding controls.
func (s stage) open(url string) (controls []control) {
	script, err := os.ReadFile("testdata/controls.js")
	s.must(err)
	s.run("goto", url)
	s.tab.Eval(s, string(script))
	s.must(json.Unmarshal([]byte(s.tab.Eval(s, "controls.list()").Raw), &controls))
	return controls
}

// Every control of a page is recorded in English. It is looked for in each other language, as the page is and without it.
func TestGiteaInOtherLanguages(t *testing.T) {
	gitea, pages := seededGitea(t), giteaPages[:2]
	switch {
	case *unseen:
		pages = unseenGiteaPages
	case *all:
		pages = giteaPages
	}
	s := newStage(t, "about:blank")
	counts, shared := map[string]*tally{}, map[string]bool{}
	for i, page := range pages {
		if i == 1 {
			s.run("goto", gitea.URL+"/user/login")
			s.run("form", "#user_name="+harness.GiteaUser, "#password="+harness.GiteaPassword, "--submit")
		}
		controls := slices.DeleteFunc(s.open(gitea.URL+page+"?lang=en-US"), func(each control) bool { return each.Shared && shared[each.Path] })
		for i, each := range controls {
			controls[i].recall, shared[each.Path] = s.record(each.Path), true
		}
		for language := range strings.SplitSeq(*languages, ",") {
			if counts[language] == nil {
				counts[language] = &tally{}
			}
			s.recallAll(counts[language], language+" "+page, controls, s.open(gitea.URL+page+"?lang="+language))
		}
	}
	for language, count := range counts {
		if t.Logf("%s: %s", language, count); count.percent() < 90 {
			t.Errorf("fewer than 90%% were found in %s", language)
		}
	}
}

func (s stage) recallAll(counts *tally, about string, recorded, translated []control) {
	for _, each := range recorded {
		// A translation may put the links of a sentence in another order, and their paths then say nothing.
		at := slices.IndexFunc(translated, func(other control) bool { return other.Path == each.Path })
		if at < 0 || withoutQuery(translated[at].Href) != withoutQuery(each.Href) {
			s.Logf("left out %s, %s", about, each.recall.Selector)
			continue
		}
		truth, err := s.find(each.Path, nil)
		s.must(err)
		leadsThere := func(taken *refs.Element) bool {
			href := translated[at].Href
			links, _ := s.page.Find(s.Context(), s.parse("a[href="+strconv.Quote(href)+"]"))
			elements, _ := s.page.Describe(s.Context(), links)
			return href != "" && href != "#" && slices.ContainsFunc(elements, func(link *refs.Element) bool { return link.Ref == taken.Ref })
		}
		s.recall(counts, about, *each.recall, truth, leadsThere)
		s.tab.Eval(s, "controls.remove("+strconv.Quote(each.Path)+")")
		s.recall(counts, about+" without it", *each.recall, nil, leadsThere)
		s.tab.Eval(s, "controls.restore()")
	}
}

func withoutQuery(href string) string {
	path, _, _ := strings.Cut(href, "?")
	return path
}
