package scenario

import (
	"net/http"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"tabwire/e2e/harness"
)

func checkNotes(ts *testscript.TestScript, wanted []string) {
	if got := WorldOf(ts).Site.TakeNotes(); !slices.Equal(got, wanted) {
		ts.Fatalf("the page noted %q, want %q", got, wanted)
	}
}

func awaitNote(ts *testscript.TestScript, args []string) {
	harness.Eventually(T(ts), "the note "+args[0], func() bool { return slices.Contains(WorldOf(ts).Site.Notes(), args[0]) })
}

func printRequests(ts *testscript.TestScript, _ []string) {
	printLines(ts, WorldOf(ts).Site.Requests()...)
}

func awaitRequest(ts *testscript.TestScript, args []string) {
	harness.Eventually(T(ts), "a request for "+args[0], func() bool {
		return slices.ContainsFunc(WorldOf(ts).Site.Requests(), func(line string) bool { return strings.Contains(line, args[0]) })
	})
}

func release(ts *testscript.TestScript, args []string) { WorldOf(ts).Site.Release(args[0]) }

func mount(ts *testscript.TestScript, args []string) {
	prefix := strings.TrimSuffix(args[0], "/")
	WorldOf(ts).Site.Handle(prefix+"/", http.StripPrefix(prefix, http.FileServer(http.Dir(ts.MkAbs(args[1])))))
}

// gitea starts the scenario's Gitea on first use. With arguments, it calls the API and prints the answer.
func gitea(ts *testscript.TestScript, args []string) {
	world := WorldOf(ts)
	if world.Gitea == nil {
		world.Gitea = harness.StartGitea(T(ts))
		ts.Setenv("GITEA", world.Gitea.URL)
		ts.Setenv("GITEA_USER", harness.GiteaUser)
		ts.Setenv("GITEA_PASSWORD", harness.GiteaPassword)
	}
	if len(args) >= 2 {
		printLines(ts, world.Gitea.API(T(ts), args[0], args[1], strings.Join(args[2:], " ")).Raw)
	}
}
