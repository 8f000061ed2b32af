package session

import (
	"context"
	"errors"
	"io/fs"

	"tabwire/internal/home"
	"tabwire/internal/seal"
)

// The mark lies beside the tab's store, so that it holds for every bookmark on the tab, and for -m and -t.
const pauseSuffix = ".paused"

// Pause marks a tab as being in a person's hands.
func (b Bookmarks) Pause(ctx context.Context, tabID, message string) error {
	sealed, err := seal.Keys{Home: b.Home}.Seal(ctx, seal.ByKey, []byte(message))
	if err != nil {
		return err
	}
	return home.Write(b.TabStore(tabID).path+pauseSuffix, sealed)
}

// Paused reports whether a tab is paused, and with which message.
func (b Bookmarks) Paused(tabID string) (message string, paused bool) {
	text, err := home.Read(b.TabStore(tabID).path + pauseSuffix)
	if seal.IsSealed(text) {
		text, _ = b.unseal("", text) // The tab is paused even if the message is lost.
	}
	return string(text), err == nil
}

// Resume takes the mark off, and reports whether there was one.
func (b Bookmarks) Resume(tabID string) (bool, error) {
	path := b.TabStore(tabID).path + pauseSuffix
	err := home.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, home.WriteFailure(path, err)
}
