//go:build stress && linux

package stress

import (
	"bytes"
	"encoding/json"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"tabwire/e2e/harness"
)

// desk is a home and a working folder that hold one of each kind of stored file.
type desk struct {
	tool
	site                     *harness.Site
	noise, generated, healed []byte
	highestRef               int
}

// A write is a command that stores one kind of file.
type write struct {
	name  string
	args  []string
	reset func() // puts back what the command changes, so that it writes again
	whole func() // fails the test unless the file is the old one or the new one
}

// newDesk works in dir.
func newDesk(t *testing.T, dir string) *desk {
	d := &desk{tool: newTool(t, ownBrowser(t, false)), site: fixtures(t), noise: make([]byte, 1<<20)}
	d.Dir, d.Home = dir, filepath.Join(dir, "home")
	d.Env = append(d.Env, "TABWIRE_HOME="+d.Home)
	_, _ = rand.NewChaCha8([32]byte{}).Read(d.noise) // It never fails.
	d.site.HandleFunc("/noise.bin", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(d.noise) })

	d.must("goto", d.site.URL+"/address")
	d.must("fill", "#city", "Lisbon")
	d.must("click", "#save")
	d.must("playbook", "generate", "--name", "address", "--out", "drifted.yaml")
	d.generated = d.read("drifted.yaml")
	d.must("cookies", "set", "redesigned", "yes")
	d.must("replay", "drifted.yaml", "--heal")
	if d.healed = d.read("drifted.yaml"); bytes.Equal(d.healed, d.generated) {
		t.Fatal("the playbook had nothing to heal")
	}
	for _, write := range d.writes() {
		d.must(write.args...)
	}
	return d
}

func (d *desk) writes() []write {
	address, nothing := d.site.URL+"/address", func() {}
	return []write{
		{"bookmark", []string{"dialog", "accept", strings.Repeat("long answer ", 500)}, nothing, func() { d.must("status") }},
		{"tab store", []string{"goto", address}, nothing, d.checkRefsGoOn},
		{"new tab", []string{"-s", "spare", "new", address}, func() { d.try("-s", "spare", "close", "--tab") }, func() {
			d.try("-s", "spare", "status").expect(d.t, "ok", "no_tab", "tab_closed")
		}},
		{"action log", []string{"fill", "#city", strings.Repeat("Lisbon ", 700)}, nothing, func() { d.checkLog("default") }},
		{"saved login", []string{"state", "save", "shop"}, nothing, func() {
			if login := d.must("state", "info", "shop"); login.Get("items").Int() != 1 || login.Get("cookies").Int() != 1 {
				d.t.Errorf("the login holds %s", login.Raw)
			}
		}},
		{"generated playbook", []string{"playbook", "generate", "--to", "3", "--name", "address", "--force", "--out", "made.yaml"}, nothing, func() {
			d.checkContent("made.yaml", d.generated)
		}},
		{"healed playbook", []string{"replay", "drifted.yaml", "--heal"}, func() {
			check(d.t, os.WriteFile(filepath.Join(d.Dir, "drifted.yaml"), d.generated, 0o600))
		}, func() { d.checkContent("drifted.yaml", d.generated, d.healed) }},
		{"screenshot", []string{"screenshot", "--out", "page.png"}, nothing, func() {
			_, err := png.Decode(bytes.NewReader(d.read("page.png")))
			check(d.t, err)
		}},
		{"download to a file", []string{"download", "--url", "/noise.bin", "--out", "export.bin"}, nothing, func() { d.checkContent("export.bin", d.noise) }},
		{"download to a folder", []string{"download", "--url", "/noise.bin"}, nothing, func() {
			paths, _ := filepath.Glob(filepath.Join(d.Dir, "noise*.bin"))
			for _, path := range paths {
				d.checkContent(filepath.Base(path), d.noise)
				check(d.t, os.Remove(path))
			}
		}},
		{"HAR", []string{"network", "--reload", "--har", "page.har"}, nothing, func() {
			if !json.Valid(d.read("page.har")) {
				d.t.Error("page.har is not JSON")
			}
		}},
	}
}

func (d *desk) read(name string) []byte {
	content, err := os.ReadFile(filepath.Join(d.Dir, name))
	check(d.t, err)
	return content
}

func (d *desk) checkContent(name string, allowed ...[]byte) {
	content := d.read(name)
	for _, whole := range allowed {
		if bytes.Equal(content, whole) {
			return
		}
	}
	d.t.Errorf("%s is not whole: it has %d bytes", name, len(content))
}

// checkRefsGoOn fails if the store has lost its count, so that a ref which was once shown means another element.
func (d *desk) checkRefsGoOn() {
	d.must("goto", d.site.URL+"/address", "-q")
	for _, ref := range d.must("snapshot").Get("elements.#.ref").Array() {
		number, _ := strconv.Atoi(ref.Str[1:])
		if number <= d.highestRef {
			d.t.Errorf("%s was given out again", ref)
		}
		d.highestRef = number
	}
}

// sweep fails for a piece of a file that was left under another name. It removes and counts the hidden copies, each
// whole, of commands that were killed between giving a file a name and giving it the right one.
func (d *desk) sweep() (copies int) {
	check(d.t, filepath.WalkDir(d.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		switch extension := filepath.Ext(path); {
		case extension == ".part":
			copies++
		case strings.ContainsAny(extension, "0123456789"):
			d.t.Errorf("%s was left behind", path)
		default:
			return nil
		}
		return os.Remove(path)
	}))
	return copies
}
