package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tabwire/e2e/harness"
)

// No transfer may need this much memory: 13 MB more than `tabwire version` does.
const mostMegabytes = 30

func noise(size int64) io.Reader { return io.LimitReader(rand.NewChaCha8([32]byte{}), size) }

func checksum(content io.Reader) string {
	sum := sha256.New()
	_, _ = io.Copy(sum, content)
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func serveNoise(site *harness.Site, size int64) {
	site.HandleFunc("/noise.bin", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
		_, _ = io.Copy(w, noise(size))
	})
}

// downloadNoise checks the file's content, and that the command's memory did not grow with it.
func downloadNoise(t *testing.T, cli *harness.CLI, size int64, how ...string) {
	t.Helper()
	command := cli.Command(append([]string{"download", "--out", "noise.bin", "--timeout", "5m"}, how...)...)
	var output strings.Builder
	started := time.Now()
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	peak := harness.PeakMegabytes(command.Process.Pid)
	if err := command.Wait(); err != nil {
		t.Fatalf("%v: %v\n%s", how, err, &output)
	}
	file, err := os.Open(filepath.Join(cli.Dir, "noise.bin"))
	if err != nil {
		t.Fatal(err)
	}
	defer os.Remove(file.Name()) //nolint:errcheck // only to spare the disk
	defer file.Close()
	t.Logf("%d MB by %v: peak memory %d MB, %v", size>>20, how, peak, time.Since(started))
	if checksum(file) != checksum(noise(size)) || peak >= mostMegabytes {
		t.Errorf("%v: the content differs, or the peak of %d MB is too high", how, peak)
	}
}

func TestLargeDownloadKeepsMemoryFlat(t *testing.T) {
	const size = 200 << 20
	site, cli := harness.NewSite(t, ""), harness.NewCLI(t, harness.Headless(t))
	serveNoise(site, size)
	cli.Run("goto", linkPage(site, "page", "/noise.bin"))
	downloadNoise(t, cli, size, "--click", "a")
	downloadNoise(t, cli, size, "--url", "/noise.bin")
}

// A path under /proc/self/cwd names one file for tabwire and another for the browser, as on two machines.
func TestFilesAreCarriedToAndFromAnotherMachine(t *testing.T) {
	const here, size = "/proc/self/cwd/", 3<<20 + 5
	harness.Binary(t)
	there := t.TempDir()
	t.Chdir(there)
	browser, site := harness.StartBrowser(t, false), harness.NewSite(t, "")
	defer browser.Kill()
	cli := harness.NewCLI(t, browser)
	cli.Env = append(cli.Env, "TABWIRE_HOME="+here+"home")
	content, _ := io.ReadAll(noise(size))
	for path, content := range map[string][]byte{
		filepath.Join(cli.Dir, "here.png"): content, filepath.Join(cli.Dir, "both.png"): content, filepath.Join(there, "both.png"): bytes.Repeat([]byte("x"), 9),
	} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	serveNoise(site, size)
	cli.Run("new", "--isolated", site.Page("page.html", `<script src="/_/note.js"></script><script>
		async function take([file]) {
			const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
			note([file.name, file.type, Array.from(sum, (byte) => byte.toString(16).padStart(2, "0")).join("")].join(" "));
		}</script>
		<input type="file" onchange="take(files)"><a href="/noise.bin">Save</a>
		<p ondragover="return false" ondrop="take(event.dataTransfer.files); return false">Drop</p>`))
	for target, name := range map[string]string{"input": "both.png", "p": "here.png"} {
		cli.Run("upload", target, here+name)
		harness.Eventually(t, "the page to read "+name, func() bool { return len(site.Notes()) > 0 })
		if notes := site.TakeNotes(); !slices.Equal(notes, []string{name + " image/png " + checksum(noise(size))}) {
			t.Errorf("%s got %v", target, notes)
		}
	}
	downloadNoise(t, cli, size, "--click", "a")
	if len(fileNames(filepath.Join(there, "home", "downloads"))) != 1 {
		t.Error("the browser did not save on its own side, so nothing was carried")
	}
}
