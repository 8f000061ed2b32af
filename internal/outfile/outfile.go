// Package outfile saves a file that the user asked for: whole or not at all, and never where a page chose.
package outfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
)

// Destination is where a file will go.
type Destination struct {
	folder string
	// Name is the one that the user chose, if any.
	Name  string
	draft *home.Draft
}

// Saved is a file that was written.
type Saved struct {
	Path string
	Size int64
}

// Prepare reads an --out value: a file, a folder, or "" for the current one. It fails now if nothing can be written
// there, before a click is spent. Close the result.
func Prepare(out string) (*Destination, error) {
	if out = cmp.Or(out, "."); out == "-" {
		return nil, unwritable(out, errors.New("a file cannot be saved to stdout"))
	}
	info, err := os.Stat(out)
	isFolder := os.IsPathSeparator(out[len(out)-1]) || (err == nil && info.IsDir())
	if err := home.CheckReplaceable(out); err != nil && !isFolder {
		return nil, unwritable(out, err)
	}
	if linked, err := filepath.EvalSymlinks(out); err == nil && !isFolder {
		if info, err := os.Lstat(out); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			out = linked
		}
	}
	path, err := filepath.Abs(out)
	if err != nil {
		return nil, unwritable(out, err)
	}
	d := &Destination{folder: path}
	if !isFolder {
		d.folder, d.Name = filepath.Split(path)
	}
	if d.draft, err = home.NewDraft(d.folder); err != nil {
		return nil, unwritable(out, err)
	}
	return d, nil
}

func unwritable(out string, cause error) error {
	return fault.New("bad_path", "cannot write to %s: %w", quote.Text(out), cause).WithHint("name a file or folder that you can write to")
}

// Close drops whatever was not saved.
func (d *Destination) Close() { d.draft.Discard() }

// Save writes content under the user's name, replacing that file, or else under a safe and unused form of the
// offered one. An error from content comes back as it is.
func (d *Destination) Save(offered string, content io.Reader) (Saved, error) {
	size, err := io.Copy(d.draft, content)
	if _, isDisk := errors.AsType[*fs.PathError](err); err != nil && !isDisk {
		return Saved{}, err
	}
	path := filepath.Join(d.folder, d.Name)
	switch {
	case err != nil:
	case d.Name == "":
		path, err = d.createUnused(safeName(offered))
	default:
		err = d.draft.Replace(path)
	}
	return Saved{path, size}, home.WriteFailure(path, err)
}

// createUnused takes the first free form of a name. Two commands never get the same.
func (d *Destination) createUnused(name string) (string, error) {
	stem, extension := splitName(name)
	for n := 1; ; n++ {
		path := filepath.Join(d.folder, name)
		if err := d.draft.Create(path); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

// Write replaces the file at a path that the user chose.
func Write(path string, content []byte) error {
	destination, err := Prepare(path)
	if err != nil {
		return err
	}
	defer destination.Close()
	_, err = destination.Save(filepath.Base(path), bytes.NewReader(content))
	return err
}
