// Package chrome finds, starts and ends the managed browser: a Chromium on a persistent profile of tabwire's own.
package chrome

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"tabwire/internal/home"
	"tabwire/internal/quote"
)

// DefaultProfile is the profile of a command that names none.
const DefaultProfile = "default"

// Profile is one set of cookies and extensions, and the browser that may be running on it.
type Profile struct {
	Home home.Dir
	Name string
}

// Profiles lists the profiles that have been used.
func Profiles(dir home.Dir) []Profile {
	entries, _ := os.ReadDir(dir.Path("profiles"))
	var profiles []Profile
	for _, entry := range entries {
		profiles = append(profiles, Profile{Home: dir, Name: entry.Name()})
	}
	return profiles
}

// DataDir is the browser's user data folder.
func (p Profile) DataDir() string { return p.browserPath("data") }

// LogPath is the file that holds what the browser's latest run printed.
func (p Profile) LogPath() string { return p.browserPath("browser.log") }

// Remove deletes the profile. Its browser has quit.
func (p Profile) Remove() {
	_ = os.RemoveAll(p.ConfinedDir())
	_ = os.RemoveAll(p.path(""))
}

// browserPath names a file that the browser itself opens.
func (p Profile) browserPath(name string) string {
	return filepath.Join(cmp.Or(p.ConfinedDir(), p.path("")), name)
}

// Command spells a tabwire command for this profile, for a hint.
func (p Profile) Command(words string) string {
	if p.Name == DefaultProfile {
		return "tabwire " + words
	}
	return "tabwire --profile " + quote.Shell(p.Name) + " " + words
}

func (p Profile) path(name string) string { return p.Home.Path("profiles", p.Name, name) }

func (p Profile) lock(ctx context.Context) (unlock func(), err error) {
	return home.Lock(ctx, p.path("launch.lock"))
}
