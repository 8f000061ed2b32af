package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Local is a file or folder on this machine that can be read.
type Local struct {
	Path string
	fs.FileInfo
}

// Check makes sure that every path can be read, before any is given to a page.
func Check(paths []string) ([]Local, error) {
	locals := make([]Local, len(paths))
	for i, typed := range paths {
		var err error
		if locals[i], err = check(typed); err != nil {
			if failure, ok := errors.AsType[*fs.PathError](err); ok {
				err = failure.Err
			}
			return nil, fault.New("unreadable_file", "cannot upload %s: %w", quote.Text(typed), err).WithHint("check the path; it is relative to the current folder")
		}
	}
	return locals, nil
}

func check(typed string) (local Local, err error) {
	if local.FileInfo, err = os.Stat(typed); err != nil {
		return local, err
	}
	if !local.IsDir() && !local.Mode().IsRegular() {
		return local, errors.New("it is not a regular file")
	}
	file, err := os.Open(typed)
	if err != nil {
		return local, err
	}
	defer file.Close()
	local.Path, err = filepath.Abs(typed)
	return local, err
}

func pathsOf(locals []Local) []string {
	paths := make([]string, len(locals))
	for i, local := range locals {
		paths[i] = local.Path
	}
	return paths
}

// firstFileIn finds a file by which to tell whether the browser sees a folder.
func firstFileIn(folder Local) (found []Local, err error) {
	err = filepath.WalkDir(folder.Path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if found, err = Check([]string{path}); err != nil {
			return err
		}
		return filepath.SkipAll
	})
	if err == nil && found == nil {
		err = fault.New("wrong_files", "%s holds no file", quote.Text(folder.Path)).WithHint("check the path")
	}
	return found, err
}
