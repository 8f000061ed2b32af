package harness

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/internal/home"
)

// The administrator of every Gitea that the tests start.
const (
	GiteaUser     = "tester"
	GiteaPassword = "correct-horse-9"
)

//go:embed gitea.ini
var giteaSettings string

// Gitea is a real web application to work on, empty but for its administrator.
type Gitea struct {
	URL string
}

// StartGitea runs a fresh Gitea until the test ends. It is GITEA_PATH, or the one in .cache/ or on PATH.
func StartGitea(t T) *Gitea {
	t.Helper()
	executable := findGitea(t)
	dir, err := scratchDir()
	check(t, err)
	account, err := user.Current()
	check(t, err)
	port := strconv.Itoa(FreePort(t))
	settings := filepath.Join(dir, "app.ini")
	filled := strings.NewReplacer("$DIR", dir, "$PORT", port, "$USER", account.Username).Replace(giteaSettings)
	check(t, home.Write(settings, []byte(filled)))

	command := func(args ...string) *exec.Cmd {
		command := exec.Command(executable, append([]string{"--config", settings, "--work-path", dir}, args...)...)
		command.Dir, command.Env = dir, append(os.Environ(), "HOME="+dir)
		return command
	}
	for _, args := range [][]string{
		{"migrate"},
		{"admin", "user", "create", "--admin", "--username", GiteaUser, "--password", GiteaPassword,
			"--email", GiteaUser + "@example.test", "--must-change-password=false"},
	} {
		if output, err := command(args...).CombinedOutput(); err != nil {
			t.Fatalf("gitea %s: %v\n%s", args[0], err, output)
		}
	}
	stop, err := startChild(command("web"))
	check(t, err)
	t.Cleanup(stop)

	gitea := &Gitea{URL: "http://127.0.0.1:" + port}
	Eventually(t, "Gitea to answer", func() bool {
		_, err := gitea.request(http.MethodGet, "/version", "")
		return err == nil
	})
	return gitea
}

// API calls a path under /api/v1 as the administrator. The body is JSON or empty.
func (g *Gitea) API(t T, method, path, body string) Reply {
	t.Helper()
	reply, err := g.request(method, path, body)
	check(t, err)
	return reply
}

func (g *Gitea) request(method, path, body string) (Reply, error) {
	request, err := http.NewRequest(method, g.URL+"/api/v1"+path, strings.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	request.SetBasicAuth(GiteaUser, GiteaPassword)
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: Timeout}).Do(request)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return gjson.ParseBytes(answer), err
}

func findGitea(t T) string {
	t.Helper()
	cached, _ := exec.LookPath(filepath.Join(Root(), ".cache", "gitea", "bin", "gitea"))
	executable, err := exec.LookPath(cmp.Or(os.Getenv("GITEA_PATH"), cached, "gitea"))
	if err != nil {
		t.Fatalf("this test needs Gitea: run `make test-tools`, or set GITEA_PATH (%v)", err)
	}
	return executable
}
