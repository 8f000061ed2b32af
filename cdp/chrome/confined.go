package chrome

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/internal/home"
)

// A snap cannot open the hidden folders of a home, nor write to a log there that it is handed, and a Flatpak may see none
// of the home. So such a browser's files go into the one folder that is its own, and the profile has a link to them.

const (
	snapLaunchers    = "/snap/bin/"
	flatpakLaunchers = "/flatpak/exports/bin/"
	confinedFolder   = "tabwire-profiles"
)

// confinement is where a snap or a Flatpak can write. It is zero for any other browser.
type confinement struct {
	own string
	// shared, with the hidden folders at their top left out, are open to it too.
	shared []string
}

func confinementOf(executable string) confinement {
	userHome, err := os.UserHomeDir()
	if err != nil {
		return confinement{}
	}
	launcher := launcherBehind(executable)
	if _, name, found := strings.Cut(launcher, snapLaunchers); found {
		name, _, _ = strings.Cut(name, ".")
		return confinement{filepath.Join(userHome, "snap", name, "common"), []string{userHome, "/media", "/mnt", "/run/media"}}
	}
	if _, id, found := strings.Cut(launcher, flatpakLaunchers); found {
		return confinement{own: filepath.Join(userHome, ".var", "app", id, "data")}
	}
	return confinement{}
}

// launcherBehind follows links, and Ubuntu's chromium-browser script, as far as a snap's or a Flatpak's launcher.
func launcherBehind(path string) string {
	const maxLinks, maxScriptBytes = 8, 16 << 10
	for range maxLinks {
		if strings.Contains(path, snapLaunchers) || strings.Contains(path, flatpakLaunchers) {
			return path
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, maxScriptBytes))
	if !bytes.HasPrefix(start, []byte("#!")) {
		return ""
	}
	for line := range strings.Lines(string(start)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "exec" && strings.Contains(words[1], snapLaunchers) {
			return strings.Trim(words[1], `"'`)
		}
	}
	return ""
}

func (c confinement) reaches(path string) bool {
	return c.own == "" || slices.ContainsFunc(append([]string{c.own}, c.shared...), func(folder string) bool {
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			folder = resolved
		}
		inside, err := filepath.Rel(folder, path)
		return err == nil && !strings.HasPrefix(inside, ".")
	})
}

// moveWithinReach puts the profile's data where the browser can open it, with whatever it holds already.
func (p Profile) moveWithinReach(executable string) error {
	link := p.path("data")
	if _, err := os.Stat(link); errors.Is(err, fs.ErrNotExist) {
		_ = os.Remove(link) // Removing a snap takes its folder along.
	}
	if err := os.MkdirAll(link, home.FolderMode); err != nil {
		return home.WriteFailure(link, err)
	}
	limits := confinementOf(executable)
	data, err := filepath.EvalSymlinks(link)
	if err != nil || limits.reaches(data) {
		return err
	}
	profiles := filepath.Join(limits.own, confinedFolder)
	if err := os.MkdirAll(profiles, home.FolderMode); err != nil {
		return home.WriteFailure(profiles, err)
	}
	folder, err := os.MkdirTemp(profiles, p.Name+"-")
	if err != nil {
		return home.WriteFailure(profiles, err)
	}
	moved := filepath.Join(folder, "data")
	// An empty folder need not be moved, which cannot be done from another disk.
	if entries, err := os.ReadDir(data); err == nil && len(entries) == 0 {
		err = errors.Join(os.Mkdir(moved, home.FolderMode), os.Remove(data))
		if err != nil {
			return home.WriteFailure(moved, err)
		}
	} else if err := os.Rename(data, moved); err != nil {
		_ = os.Remove(folder)
		return home.WriteFailure(moved, err)
	}
	_ = os.Remove(link)
	return home.WriteFailure(link, os.Symlink(moved, link))
}

// ConfinedDir is the profile's folder inside a snap's or a Flatpak's own, or "" if it has none.
func (p Profile) ConfinedDir() string {
	data, _ := os.Readlink(p.path("data"))
	if folder := filepath.Dir(data); filepath.Base(filepath.Dir(folder)) == confinedFolder {
		return folder
	}
	return ""
}
