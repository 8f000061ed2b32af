// Package suite finds the playbooks that are tests, picks among them, and runs them with retries.
package suite

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/playbooks"
)

// Found is the playbooks in some files and folders, in the order of their paths.
type Found struct {
	Books   []*playbooks.Playbook
	LeftOut []LeftOut
	// named has the playbooks that were given as files.
	named map[*playbooks.Playbook]bool
}

// LeftOut is a file that is no test.
type LeftOut struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Find loads every playbook, and fails with the problems of all that are invalid.
func Find(library playbooks.Library, paths []string) (Found, error) {
	search := &search{files: map[string]file{}, entered: map[string]bool{}}
	for _, path := range paths {
		if err := search.add(path, true); err != nil {
			return Found{}, err
		}
	}
	found, invalid := Found{named: map[*playbooks.Playbook]bool{}}, &playbooks.InvalidError{}
	for _, file := range search.sorted() {
		if !file.named && !file.LooksLikePlaybook() {
			found.LeftOut = append(found.LeftOut, LeftOut{file.Path, "not a playbook"})
			continue
		}
		book, err := library.Open(file.Source)
		if err != nil {
			invalid.Add(file.Path, err)
			continue
		}
		// A suite can be pointed at a site, also where its playbooks name none.
		book.Inputs = append(book.Inputs, playbooks.BaseURLVar)
		found.Books, found.named[book] = append(found.Books, book), file.named
	}
	switch {
	case len(invalid.Problems) > 0:
		return found, invalid
	case len(found.Books) == 0:
		return found, fault.New("no_tests", "there is no playbook in %s", strings.Join(paths, ", ")).
			WithHint("a test is a .yaml, .yml or .json file with steps; tabwire record start makes one")
	}
	return found, nil
}

type file struct {
	playbooks.Source

	named bool
}

// search knows files and folders by their identity, so that no link or second spelling has one run twice.
type search struct {
	files   map[string]file
	entered map[string]bool
}

func (s *search) add(path string, named bool) error {
	source := playbooks.Source{Path: path, Place: playbooks.ByPath}
	info, err := os.Stat(path)
	switch identity := source.Identity(); {
	case named && errors.Is(err, os.ErrNotExist):
		return fault.New("playbook_not_found", "there is no file or folder %q", path).WithHint("tabwire test FOLDER")
	case err == nil && info.IsDir():
		if !s.entered[identity] {
			s.entered[identity] = true
			return s.addFolder(path)
		}
	case named || (playbooks.HasExtension(path) && !s.files[identity].named):
		source.Path = filepath.Clean(path)
		s.files[identity] = file{source, named}
	}
	return nil
}

func (s *search) addFolder(path string) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return fault.New("unreadable_file", "cannot list the tests: %w", err).WithHint("check the folder's permissions")
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && name != "node_modules" {
			if err := s.add(filepath.Join(path, name), false); err != nil {
				return err
			}
		}
	}
	return nil
}

// sorted gives every machine the same order, however the paths were spelt, so that shards agree.
func (s *search) sorted() (files []file) {
	bySlashedPath := func(a, b string) int { return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b)) }
	for _, identity := range slices.SortedFunc(maps.Keys(s.files), bySlashedPath) {
		files = append(files, s.files[identity])
	}
	return files
}

// Inputs is a playbook that takes the variables of all, against which --var is read.
func (f Found) Inputs() *playbooks.Playbook {
	all := &playbooks.Playbook{Name: "the suite", Source: f.Books[0].Source}
	for _, book := range f.Books {
		all.Inputs = append(all.Inputs, book.Inputs...)
	}
	slices.Sort(all.Inputs)
	all.Inputs = slices.Compact(all.Inputs)
	return all
}
