package giteasuite

import (
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

// Command is the arguments that run the suite.
func Command(more ...string) []string {
	return append([]string{"test", Folder, "--parallel", "2", "--state", State}, more...)
}

// RunBroken runs the suite on a broken server. Just the right tests must fail, and the first screen of the report must
// name each cause.
func RunBroken(t harness.T, cli *harness.CLI, gitea *harness.Gitea, breakages ...Breakage) {
	t.Helper()
	outcome := cli.Try(Command("--json", "--report", "report", "--var", "base_url="+Broken(t, gitea, breakages...))...)
	var failed, want []string
	for _, name := range gjson.Get(outcome.Stdout, `data.tests.#(status!="passed")#.name`).Array() {
		failed = append(failed, name.Str)
	}
	for _, breakage := range breakages {
		want = append(want, breakage.Fails...)
	}
	if slices.Sort(want); outcome.Exit != 1 || !slices.Equal(failed, slices.Compact(slices.Clone(want))) {
		t.Fatalf("exit %d; these failed: %q, want %q\n%s", outcome.Exit, failed, want, gjson.Get(outcome.Stdout, "data.tests.#.error.message"))
	}
	cli.Run("emulate", "--viewport", "1280x720")
	cli.Run("goto", filepath.Join(cli.Dir, "report", "index.html"))
	for _, breakage := range breakages {
		cli.Run("eval", "--arg", "cause="+breakage.Cause, `
			const shows = (line) => line.innerText.includes(args.cause) && line.getBoundingClientRect().bottom <= innerHeight;
			if (![...document.querySelectorAll(".cause p")].some(shows)) throw new Error("the first screen does not say " + args.cause)`)
	}
}
