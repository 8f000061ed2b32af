package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tabwire/cdp/inflight"
	"tabwire/cdp/tab"
	"tabwire/internal/home"
)

const valueSuffix = ".note"

// tabValues is a tab's inflight.Store: a small file beside its TabStore for each key, there only while it has a value.
type tabValues struct{ store TabStore }

func (v tabValues) path(key string) string { return v.store.path + "." + key + valueSuffix }

// release drops what only a session needed. A drag stays to be cured, since the person needs that too.
func (v tabValues) release() {
	_, _, _ = v.Write(tab.PopupKey, ""), v.Write(inflight.SlowKey, ""), v.Write(tab.UnfinishedKey, "")
}

func (v tabValues) Read(key string) string {
	text, _ := home.Read(v.path(key)) // most tabs have none
	return string(text)
}

// Write does not wait for the disk: a machine that loses power loses its tabs too.
func (v tabValues) Write(key, text string) (err error) {
	path := v.path(key)
	if text == "" {
		if err = home.Remove(path); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	} else if err = os.MkdirAll(filepath.Dir(path), home.FolderMode); err == nil {
		err = os.WriteFile(path, []byte(text), home.FileMode)
	}
	return home.WriteFailure(path, err)
}
