// Package home decides where tabwire keeps its files, and writes them privately and atomically.
package home

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/gofrs/flock"

	"tabwire/internal/fault"
)

// Nobody but the owner may read what is kept: it includes cookies and browsing history.
const (
	FolderMode = 0o700
	FileMode   = 0o600
)

const (
	maxNameBytes = 100
	lockPoll     = time.Millisecond
)

// Dir is the folder that holds everything. It is made on the first write.
type Dir string

// Find returns TABWIRE_HOME, or tabwire's place in the platform's per-user folder.
func Find() (Dir, error) {
	if chosen := os.Getenv("TABWIRE_HOME"); chosen != "" {
		path, err := filepath.Abs(chosen)
		return Dir(path), err
	}
	base, err := os.UserConfigDir()
	if err != nil {
		return "", fault.New("no_home", "there is no per-user folder: %w", err).
			WithHint("set TABWIRE_HOME to a folder that you can write to")
	}
	return Dir(filepath.Join(base, "tabwire")), nil
}

// Path names a file or folder inside the home.
func (d Dir) Path(parts ...string) string {
	return filepath.Join(append([]string{string(d)}, parts...)...)
}

// Names lists, in order and without the suffix, the files of a folder that end in it. A missing folder has none.
func (d Dir) Names(folder, suffix string) (names []string, err error) {
	entries, err := os.ReadDir(d.Path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), suffix); ok {
			names = append(names, name)
		}
	}
	return names, err
}

// CheckName refuses a user's name for a session, profile or the like that is not safe as a file name.
func CheckName(kind, name string) error {
	safe := name != "" && len(name) <= maxNameBytes && name[0] != '.' && name[0] != '-'
	for _, r := range name {
		safe = safe && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' || r == '.' || r == '@')
	}
	if !safe {
		return fault.New("bad_name", "%q cannot be a %s name", name, kind).
			WithHint("use up to %d letters, digits and - _ . @, starting with a letter or digit", maxNameBytes)
	}
	return nil
}

// Read returns a file that another command may be replacing just now.
func Read(path string) (data []byte, err error) {
	err = whenFree(func() (err error) {
		data, err = os.ReadFile(path) //nolint:gosec // Callers name tabwire's own files.
		return err
	})
	return data, err
}

// Remove deletes a file that another command may be reading just now.
func Remove(path string) error { return whenFree(func() error { return os.Remove(path) }) }

// Write replaces a file in one step, so that a crash or a full disk leaves the old content whole.
func Write(path string, data []byte) error {
	if err := CheckReplaceable(path); err != nil {
		return WriteFailure(path, err)
	}
	draft, err := NewDraft(filepath.Dir(path))
	if err != nil {
		return WriteFailure(path, err)
	}
	defer draft.Discard()
	if _, err = draft.Write(data); err == nil {
		err = draft.Replace(path)
	}
	return WriteFailure(path, err)
}

// WriteFailure explains an error from writing to path. It returns nil for nil.
func WriteFailure(path string, err error) error {
	if err == nil {
		return nil
	}
	return fault.New("write_failed", "cannot write %s: %w", path, err).
		WithHint("check the folder's permissions and the free space on its disk")
}

// Lock waits until this process alone holds the lock file. The system frees it if the process dies.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), FolderMode); err != nil {
		return nil, WriteFailure(path, err)
	}
	for {
		lock := flock.New(path, flock.SetPermissions(FileMode))
		// A lock that is free is taken even if the deadline has passed.
		locked, err := lock.TryLock()
		if !locked && err == nil {
			_, err = lock.TryLockContext(ctx, lockPoll)
		}
		switch {
		case err != nil && ctx.Err() != nil:
			return nil, err
		case err != nil:
			return nil, WriteFailure(path, err)
		case !wasRemoved(lock):
			return func() { _ = lock.Unlock() }, nil
		}
		_ = lock.Unlock()
	}
}

// RemoveLock deletes a lock file, unless a process holds it.
func RemoveLock(path string) {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	if locked, _ := lock.TryLock(); !locked {
		return
	}
	stays := !wasRemoved(lock) && os.Remove(path) != nil
	if _ = lock.Unlock(); stays {
		_ = os.Remove(path) // Windows deletes no file that any process has open, which is as safe.
	}
}

// wasRemoved reports a lock on a file that has lost its name since it was opened, and so keeps nobody out.
func wasRemoved(lock *flock.Flock) bool {
	held, err := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	return errors.Is(namedErr, fs.ErrNotExist) || (err == nil && namedErr == nil && !os.SameFile(held, named))
}
