package session

import (
	"errors"
	"io/fs"
	"os"

	"tabwire/internal/home"
)

// The mark lies beside the tab's ledger, so that it holds for every bookmark on the tab, and for -m and -t.
const pauseSuffix = ".paused"

// Pause marks a tab as being in a person's hands.
func (b Bookmarks) Pause(tabID, message string) error {
	return home.Write(b.Ledger(tabID).path+pauseSuffix, []byte(message))
}

// Paused reports whether a tab is paused, and with which message.
func (b Bookmarks) Paused(tabID string) (message string, paused bool) {
	text, err := os.ReadFile(b.Ledger(tabID).path + pauseSuffix)
	return string(text), err == nil
}

// Resume takes the mark off, and reports whether there was one.
func (b Bookmarks) Resume(tabID string) (bool, error) {
	path := b.Ledger(tabID).path + pauseSuffix
	err := os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, home.WriteFailure(path, err)
}
