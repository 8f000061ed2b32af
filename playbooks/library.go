package playbooks

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/textfile"
	"tabwire/playbooks/yamldoc"
)

//go:embed builtin/*.yaml
var builtin embed.FS

const builtinFolder = "builtin"

// ProjectFolder is where a project keeps its playbooks, from the working directory.
const ProjectFolder = ".tabwire/playbooks"

// Place says where a playbook was found.
type Place string

// The places, of which the last three are searched for a name, in this order.
const (
	ByPath    Place = "file"
	InProject Place = "project"
	InUser    Place = "user"
	BuiltIn   Place = "built-in"
)

// Source is a playbook's file.
type Source struct {
	Path  string `json:"path"`
	Place Place  `json:"source"`
}

// Stem returns the name by which the file is looked up.
func (s Source) Stem() string { return strings.TrimSuffix(filepath.Base(s.Path), filepath.Ext(s.Path)) }

func (s Source) isNamed(name string) bool { return s.Stem() == name || filepath.Base(s.Path) == name }

// Identity is the same for all paths to one file.
func (s Source) Identity() string {
	if s.Place == BuiltIn {
		return s.Path
	}
	path, err := filepath.Abs(s.Path)
	if err != nil {
		return s.Path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (s Source) read() ([]byte, error) {
	if s.Place == BuiltIn {
		return builtin.ReadFile(s.Path)
	}
	return textfile.Read(s.Path, yamldoc.MaxBytes)
}

// Library is the folders that names are looked up in, and the verbs that playbooks may use.
type Library struct {
	Catalog Catalog
	Project string
	User    string
	// Warnings, if set, is told of a project's file that was passed over for a built-in playbook.
	Warnings io.Writer
	// FirstStep, if set, is where the run will start. The variables that earlier steps set must then be given.
	FirstStep int
}

// Find returns the file that a path or a name stands for.
func (l Library) Find(pathOrName string) (Source, error) { return l.findFrom(Source{}, pathOrName) }

func (l Library) findFrom(caller Source, pathOrName string) (Source, error) {
	beside := Source{Path: pathOrName, Place: ByPath}
	if !filepath.IsAbs(pathOrName) {
		beside.Path = filepath.Join(filepath.Dir(caller.Path), pathOrName)
	}
	if strings.ContainsAny(pathOrName, `/\`) || (HasExtension(pathOrName) && (caller.Path != "" || isFile(beside.Path))) {
		return beside, nil
	}
	var names []string
	for _, source := range l.reachableFrom(caller) {
		if source.isNamed(pathOrName) {
			l.warnPassedOver(caller, source)
			return source, nil
		}
		names = append(names, source.Stem())
	}
	for _, extension := range []string{".yaml", ".yml", ""} {
		if isFile(beside.Path + extension) {
			return Source{Path: beside.Path + extension, Place: ByPath}, nil
		}
	}
	return Source{}, fault.New("playbook_not_found", "there is no playbook or file named %q", pathOrName).
		WithHint("%s", didYouMean(pathOrName, names, "tabwire playbook list"))
}

// reachableFrom is the order of lookup for a name that a playbook invokes. The working folder may be anybody's, so
// its files take over no part of a built-in or a user's playbook, nor the secrets passed to that part.
func (l Library) reachableFrom(caller Source) []Source {
	switch caller.Place {
	case BuiltIn:
		return builtInSources()
	case InUser:
		return slices.Concat(l.userSources(), builtInSources(), l.projectSources())
	case InProject:
		return slices.Concat(l.projectSources(), l.userSources(), builtInSources())
	}
	return l.Sources()
}

func (l Library) warnPassedOver(caller, found Source) {
	if l.Warnings == nil || found.Place != BuiltIn || caller.Place == BuiltIn {
		return
	}
	for _, source := range l.projectSources() {
		if source.Stem() == found.Stem() {
			fmt.Fprintf(l.Warnings, "note: %s is the built-in playbook; to use %s, give its path\n", found.Stem(), quote.Line(source.Path))
		}
	}
}

// Bound returns the playbook that a saved login names: an absolute path, or a name in the place where it was then
// found. With no place, which version 1 did not keep, a name is the user's or a built-in one.
func (l Library) Bound(pathOrName string, place Place) (Source, error) {
	if filepath.IsAbs(pathOrName) {
		return Source{Path: pathOrName, Place: cmp.Or(place, ByPath)}, nil
	}
	for _, source := range slices.Concat(l.userSources(), builtInSources()) {
		if source.isNamed(pathOrName) && (place == "" || place == source.Place) {
			return source, nil
		}
	}
	return Source{}, fault.New("playbook_not_found", "the playbook %q that the login was bound to is gone", pathOrName).
		WithHint("tabwire state save NAME --playbook P    # binds another")
}

// Sources lists the playbooks that have a name, in the order of lookup. A project's file that is named like a
// built-in playbook comes after it.
func (l Library) Sources() []Source {
	builtIn := builtInSources()
	var first, last []Source
	for _, source := range l.projectSources() {
		if slices.ContainsFunc(builtIn, func(other Source) bool { return other.Stem() == source.Stem() }) {
			last = append(last, source)
		} else {
			first = append(first, source)
		}
	}
	return slices.Concat(first, l.userSources(), builtIn, last)
}

func (l Library) projectSources() []Source { return folderSources(InProject, l.Project) }

func (l Library) userSources() []Source { return folderSources(InUser, l.User) }

func folderSources(place Place, folder string) []Source {
	entries, _ := os.ReadDir(folder) // A folder that is missing has no playbooks.
	return sourcesAmong(entries, place, folder+string(filepath.Separator))
}

func builtInSources() []Source {
	entries, _ := builtin.ReadDir(builtinFolder)
	return sourcesAmong(entries, BuiltIn, builtinFolder+"/")
}

func sourcesAmong(entries []fs.DirEntry, place Place, prefix string) (sources []Source) {
	for _, entry := range entries {
		if HasExtension(entry.Name()) && !entry.IsDir() {
			sources = append(sources, Source{Path: prefix + entry.Name(), Place: place})
		}
	}
	return sources
}

// HasExtension reports whether a file is named as playbooks are.
func HasExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
