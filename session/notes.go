package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tabwire/cdp/tab"
	"tabwire/internal/home"
)

const noteSuffix = ".note"

// notes is a tab's tab.Memory: a small file beside its store for each note, there only while it says something.
type notes struct{ store TabStore }

func (n notes) path(name string) string { return n.store.path + "." + name + noteSuffix }

// release drops what only a session needed. A drag stays to be cured, since the person needs that too.
func (n notes) release() {
	_, _ = n.Write(tab.PopupNote, ""), n.Write(tab.SlowNote, "")
}

func (n notes) Read(name string) string {
	text, _ := os.ReadFile(n.path(name)) // most tabs have none
	return string(text)
}

// Write does not wait for the disk: a machine that loses power loses its tabs too.
func (n notes) Write(name, text string) (err error) {
	path := n.path(name)
	if text == "" {
		if err = os.Remove(path); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	} else if err = os.MkdirAll(filepath.Dir(path), home.FolderMode); err == nil {
		err = os.WriteFile(path, []byte(text), home.FileMode)
	}
	return home.WriteFailure(path, err)
}
