package scenario

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"tabwire/e2e/harness"
	"tabwire/internal/secret"
)

func checkNotes(ts *testscript.TestScript, wanted []string) {
	if got := worldOf(ts).Site.TakeNotes(); !slices.Equal(got, wanted) {
		ts.Fatalf("the page noted %q, want %q", got, wanted)
	}
}

func awaitNote(ts *testscript.TestScript, args []string) {
	harness.Eventually(harnessT(ts), "the note "+args[0], func() bool { return slices.Contains(worldOf(ts).Site.Notes(), args[0]) })
}

func printRequests(ts *testscript.TestScript, _ []string) {
	printLines(ts, worldOf(ts).Site.Requests()...)
}

func awaitRequest(ts *testscript.TestScript, args []string) {
	harness.Eventually(harnessT(ts), "a request for "+args[0], func() bool {
		return slices.ContainsFunc(worldOf(ts).Site.Requests(), func(line string) bool { return strings.Contains(line, args[0]) })
	})
}

func release(ts *testscript.TestScript, args []string) { worldOf(ts).Site.Release(args[0]) }

func mount(ts *testscript.TestScript, args []string) {
	prefix := strings.TrimSuffix(args[0], "/")
	worldOf(ts).Site.Handle(prefix+"/", http.StripPrefix(prefix, http.FileServer(http.Dir(ts.MkAbs(args[1])))))
}

// gitea starts the scenario's Gitea on first use. With arguments, it calls the API and prints the answer.
func gitea(ts *testscript.TestScript, args []string) {
	world := worldOf(ts)
	if world.Gitea == nil {
		world.Gitea = harness.StartGitea(harnessT(ts))
		ts.Setenv("GITEA", world.Gitea.URL)
		ts.Setenv("GITEA_USER", harness.GiteaUser)
		ts.Setenv("GITEA_PASSWORD", harness.GiteaPassword)
	}
	if len(args) >= 2 {
		printLines(ts, world.Gitea.API(harnessT(ts), args[0], args[1], strings.Join(args[2:], " ")).Raw)
	}
}

func mountLogins(ts *testscript.TestScript, _ []string) {
	harness.MountLogins(worldOf(ts).Site)
	ts.Setenv("PASSWORD", harness.LoginPassword)
	ts.Setenv("SEED", harness.LoginSeed)
}

func setTOTPCode(ts *testscript.TestScript, args []string) {
	code, _, err := secret.TOTP(args[1], time.Now())
	ts.Check(err)
	ts.Setenv(args[0], code)
}
