package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"tabwire/e2e/harness"
)

// halves serves /halves/NAME as an attachment whose second half waits to be let go.
type halves struct {
	begun  chan struct{}
	finish func()
}

func halvesContent(name string) []byte { return bytes.Repeat([]byte(name+"\n"), 50_000) }

func serveHalves(site *harness.Site, name string) halves {
	gate := make(chan struct{})
	h := halves{begun: make(chan struct{}), finish: sync.OnceFunc(func() { close(gate) })}
	begin := sync.OnceFunc(func() { close(h.begun) })
	site.HandleFunc("/halves/"+name, func(w http.ResponseWriter, r *http.Request) {
		content := halvesContent(name)
		w.Header().Set("Content-Disposition", "attachment; filename=same.txt")
		_, _ = w.Write(content[:len(content)/2])
		_ = http.NewResponseController(w).Flush()
		begin()
		select {
		case <-gate:
			_, _ = w.Write(content[len(content)/2:])
		case <-r.Context().Done():
		}
	})
	return h
}

func linkPage(site *harness.Site, name, href string) string {
	return site.Page(name+".html", fmt.Sprintf(`<a href=%q>Save</a>`, href))
}

func startDownload(t *testing.T, cli *harness.CLI, file halves, args ...string) (command *exec.Cmd, output *strings.Builder) {
	t.Helper()
	command, output = cli.Command(append([]string{"download", "--timeout", "2m"}, args...)...), &strings.Builder{}
	command.Stdout, command.Stderr = output, output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Process.Kill() })
	harness.Eventually(t, "the download to begin", func() bool {
		select {
		case <-file.begun:
			return true
		default:
			return false
		}
	})
	return command, output
}

func fileNames(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// personDownloads saves a file from a tab that tabwire does not use, and waits for it in the browser's folder.
func personDownloads(t *testing.T, browser *harness.Browser, site *harness.Site, name string) {
	t.Helper()
	page := linkPage(site, name, "/_/ok?_header=Content-Disposition:attachment%3Bfilename="+name)
	browser.OpenTab(t, page).Eval(t, `document.links[0].click()`)
	harness.Eventually(t, name+" in the browser's folder", func() bool { return slices.Contains(fileNames(browser.Downloads), name) })
}

func TestDownloadsAtOnceEachLandInTheirPlace(t *testing.T) {
	t.Parallel()
	browser, site := harness.Headed(t), harness.NewSite(t, "")
	cli := harness.NewCLI(t, browser)
	var finishers []func()
	for _, name := range []string{"first", "second"} {
		file := serveHalves(site, name)
		cli.Run("-s", name, "goto", linkPage(site, name, "/halves/"+name))
		command, output := startDownload(t, cli, file, "-s", name, "--click", "a", "--out", name)
		finishers = append(finishers, func() {
			file.finish()
			err := command.Wait()
			if content, _ := os.ReadFile(filepath.Join(cli.Dir, name)); err != nil || !bytes.Equal(content, halvesContent(name)) {
				t.Errorf("%s has %d bytes: %v\n%s", name, len(content), err, output)
			}
		})
	}
	personDownloads(t, browser, site, "own.txt")
	for _, finish := range finishers {
		finish()
	}
	if names := fileNames(browser.Downloads); !slices.Equal(names, []string{"own.txt"}) {
		t.Errorf("the browser's folder holds %v", names)
	}
}

func TestKilledDownloadLeavesNothingAndDivertsNothing(t *testing.T) {
	t.Parallel()
	browser, site := harness.Headless(t), harness.NewSite(t, "")
	cli := harness.NewCLI(t, browser)
	for name, how := range map[string][]string{"click": {"--click", "a"}, "url": {"--url", site.OtherURL + "/halves/url"}} {
		file := serveHalves(site, name)
		cli.Run("goto", linkPage(site, name, "/halves/"+name))
		command, _ := startDownload(t, cli, file, append(how, "--out", "got/")...)
		_ = command.Process.Kill()
		_ = command.Wait()
		file.finish()
		personDownloads(t, browser, site, "after-"+name+".txt")
		if names := fileNames(filepath.Join(cli.Dir, "got")); len(names) > 0 {
			t.Errorf("by %s, left %v", name, names)
		}
	}
	harness.Eventually(t, "the hidden page to go", func() bool {
		targets, _ := harness.Call(browser.Socket, "Target.getTargets", nil)
		return !strings.Contains(targets.Get("targetInfos.#.url").Raw, site.OtherURL)
	})
}

func TestUnfinishedDownloadFailsAndLeavesNothing(t *testing.T) {
	t.Parallel()
	browser, site := harness.Headless(t), harness.NewSite(t, "")
	cli := harness.NewCLI(t, browser)
	serveHalves(site, "stalled")
	site.HandleFunc("/cut/{framing}", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Content-Disposition", "attachment"); r.PathValue("framing") == "sized" {
			w.Header().Set("Content-Length", "1000000")
		}
		_, _ = w.Write(halvesContent("cut"))
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	})
	for path, timeout := range map[string]string{"/cut/sized": "1m", "/cut/chunked": "1m", "/halves/stalled": "4s"} {
		cli.Run("goto", linkPage(site, "page", path))
		for _, how := range [][]string{{"--click", "a"}, {"a"}} {
			outcome := cli.Try(append([]string{"download", "--out", "got/", "--timeout", timeout}, how...)...)
			if names := fileNames(filepath.Join(cli.Dir, "got")); outcome.Exit != 1 || len(names) > 0 {
				t.Errorf("%s by %v: %+v, left %v", path, how, outcome, names)
			}
			t.Log(outcome.Stderr)
			harness.Eventually(t, "the browser's folder to be empty", func() bool { return len(fileNames(browser.Downloads)) == 0 })
		}
	}
}
