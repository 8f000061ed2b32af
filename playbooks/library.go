package playbooks

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/internal/fault"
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
}

// Find returns the file that a path or a name stands for.
func (l Library) Find(pathOrName string) (Source, error) { return l.findFrom(Source{}, pathOrName) }

func (l Library) findFrom(caller Source, pathOrName string) (Source, error) {
	beside := Source{Path: pathOrName, Place: ByPath}
	if !filepath.IsAbs(pathOrName) {
		beside.Path = filepath.Join(filepath.Dir(caller.Path), pathOrName)
	}
	if strings.ContainsAny(pathOrName, `/\`) || (isPlaybookFile(pathOrName) && (caller.Path != "" || isFile(beside.Path))) {
		return beside, nil
	}
	var names []string
	for _, source := range l.Sources() {
		// A project's file must not take over a part of a built-in playbook, and the secrets passed to it.
		reachable := caller.Place != BuiltIn || source.Place == BuiltIn
		if reachable && (source.Stem() == pathOrName || filepath.Base(source.Path) == pathOrName) {
			return source, nil
		}
		names = append(names, source.Stem())
	}
	for _, extension := range []string{".yaml", ".yml", ""} {
		if isFile(beside.Path + extension) {
			return Source{Path: beside.Path + extension, Place: ByPath}, nil
		}
	}
	return Source{}, fault.Usage("playbook_not_found", "there is no playbook or file named %q", pathOrName).
		WithHint("%s", didYouMean(pathOrName, names, "tabwire playbook list"))
}

// Sources lists the playbooks that have a name, in the order of lookup.
func (l Library) Sources() (sources []Source) {
	add := func(place Place, folder string, entries []fs.DirEntry) {
		for _, entry := range entries {
			if isPlaybookFile(entry.Name()) && !entry.IsDir() {
				sources = append(sources, Source{Path: folder + entry.Name(), Place: place})
			}
		}
	}
	// A folder that is missing has no playbooks.
	project, _ := os.ReadDir(l.Project)
	add(InProject, l.Project+string(filepath.Separator), project)
	user, _ := os.ReadDir(l.User)
	add(InUser, l.User+string(filepath.Separator), user)
	embedded, _ := builtin.ReadDir(builtinFolder)
	add(BuiltIn, builtinFolder+"/", embedded)
	return sources
}

func isPlaybookFile(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
