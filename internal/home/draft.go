package home

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Draft is a file that gets its name only once it is whole. Until then it has none where the system allows, so that
// even a killed process leaves no piece of it. Elsewhere it has a hidden one.
type Draft struct {
	*os.File
	hidden  string
	unnamed bool
}

// NewDraft starts a file in a folder, which is made if need be. Discard the result.
func NewDraft(folder string) (*Draft, error) {
	if err := os.MkdirAll(folder, FolderMode); err != nil {
		return nil, err
	}
	draft := &Draft{hidden: filepath.Join(folder, ".tabwire-"+rand.Text()+".part")}
	var err error
	if draft.File, draft.unnamed = openUnnamed(folder); !draft.unnamed {
		draft.File, err = os.OpenFile(draft.hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, FileMode)
	}
	return draft, err
}

// Discard drops whatever was not given a name.
func (d *Draft) Discard() {
	_ = d.Close()
	_ = os.Remove(d.hidden)
}

// Replace puts the draft in the place of a file in its folder, in one step, and keeps that file's permissions.
func (d *Draft) Replace(path string) error {
	if old, err := os.Stat(path); err == nil {
		_ = d.Chmod(old.Mode()) // Some file systems have no permissions.
	}
	err := d.Sync()
	if err == nil && d.unnamed {
		err = giveName(d.File, d.hidden)
	}
	if err = errors.Join(err, d.Close()); err != nil {
		return err
	}
	return Rename(d.hidden, path)
}

// Rename moves a file over another in one step.
func Rename(from, to string) error {
	return whenFree(func() error { return atomic.ReplaceFile(from, to) })
}

// Create gives the draft a name in its folder. If that is taken the error is fs.ErrExist, and another can be tried.
func (d *Draft) Create(path string) error {
	if d.unnamed {
		if err := d.Sync(); err != nil {
			return err
		}
		return giveName(d.File, path)
	}
	// Not every file system has links, so an empty file holds the name.
	holder, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, FileMode)
	if err != nil {
		return err
	}
	holder.Close()
	if err = d.Replace(path); err != nil {
		_ = os.Remove(path)
	}
	return err
}
