// Package giteasuite records ten playbooks on a real Gitea, and can break that server. A test and the benchmark share it.
package giteasuite

import (
	_ "embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/txtar"

	"tabwire/e2e/harness"
)

//go:embed tasks.txt
var tasks []byte

// The folder of the playbooks, and the saved login that they start from.
const (
	Folder = "tests"
	State  = "tester"
)

// Record starts a Gitea, does each task there once, and returns the names of the playbooks that this gave.
func Record(t harness.T, cli *harness.CLI) (gitea *harness.Gitea, names []string) {
	t.Helper()
	gitea = harness.StartGitea(t)
	for _, name := range []string{"bugs", "code", "labels", "plans", "stars", "triage"} {
		gitea.API(t, http.MethodPost, "/user/repos", fmt.Sprintf(`{"name": %q, "auto_init": true, "license": "MIT", "readme": "Default"}`, name))
	}
	gitea.API(t, http.MethodPost, "/repos/"+harness.GiteaUser+"/triage/issues", `{"title": "Flaky login"}`)
	cli.Env = append(cli.Env, "GITEA_PASSWORD="+harness.GiteaPassword)
	run := func(lines string) {
		for line := range strings.Lines(strings.ReplaceAll(lines, "$GITEA/", gitea.URL+"/")) {
			words, err := shellquote.Split(line)
			if err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			cli.Run(words...)
		}
	}
	run("goto $GITEA/user/login\nfill label=Username tester\nfill label=Password --secret env://GITEA_PASSWORD --submit")
	run("state save " + State + " --check-url $GITEA/user/settings/organization")
	for _, task := range txtar.Parse(tasks).Files {
		run("record start\n" + string(task.Data) + "record stop --out " + Folder + "/" + task.Name + ".yaml")
		names = append(names, task.Name)
	}
	return gitea, names
}

// Breakage is one way in which the server can go wrong.
type Breakage struct {
	Name string
	// Fails are the tests that must then fail, and Cause is what the report must say of it.
	Fails []string
	Cause string

	// apply reports whether it has answered the request itself.
	apply func(http.ResponseWriter, *http.Request) bool
}

// Breakages are a write that fails, a wrong answer that nothing announces, and a script that throws. The last stops
// tests half-way, and so leaves the server changed.
var Breakages = []Breakage{
	{"saving an issue fails", []string{"create-issue"}, "/tester/bugs/issues/new 500", func(w http.ResponseWriter, r *http.Request) bool {
		broken := r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/issues/new")
		if broken {
			http.Error(w, "database is locked", http.StatusInternalServerError)
		}
		return broken
	}},
	{"the search ignores its words", []string{"search"}, `expected no text "bugs"`, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/explore/repos" {
			r.URL.RawQuery = ""
		}
		return false
	}},
	{"the main script throws", []string{"close-issue", "create-issue", "create-repository", "labels", "log-in", "milestones", "star"}, "initGlobals is not defined", func(w http.ResponseWriter, r *http.Request) bool {
		broken := r.URL.Path == "/assets/js/index.js"
		if broken {
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, "initGlobals()")
		}
		return broken
	}},
}

// Broken returns the address of the same Gitea with these things wrong.
func Broken(t harness.T, gitea *harness.Gitea, breakages ...Breakage) string {
	target, _ := url.Parse(gitea.URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, breakage := range breakages {
			if breakage.apply(w, r) {
				return
			}
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections() // Gitea's pages hold a stream of events open.
		server.Close()
	})
	return server.URL
}
