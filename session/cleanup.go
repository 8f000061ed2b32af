package session

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tabwire/internal/home"
	"tabwire/internal/secret"
	"tabwire/session/actionlog"
)

// keptFor is how long files outlast their last use. One home serves many browsers, and nothing stays connected to
// them, so only age says that a session, a tab or a browser is gone.
const keptFor = 30 * 24 * time.Hour

// Forget deletes a session's files, and reports whether it had a bookmark. A recording under way keeps its log.
func (b Bookmarks) Forget(ctx context.Context, name string) (bool, error) {
	had, err := b.forget(ctx, name, func() bool { return true })
	if err == nil {
		b.sweep(ctx)
	}
	return had, err
}

// forget asks isOver once no other process can change the bookmark.
func (b Bookmarks) forget(ctx context.Context, name string, isOver func() bool) (had bool, err error) {
	log, err := b.ActionLog(name)
	if err != nil {
		return false, err
	}
	path, lock := b.Path(name, bookmarkSuffix), b.Path(name, lockSuffix)
	unlock, err := home.Lock(ctx, lock)
	if err != nil {
		return false, err
	}
	defer home.RemoveLock(lock)
	defer unlock()
	if !isOver() {
		return false, nil
	}
	bookmark, _ := b.Load(name) // One that cannot be read goes too.
	if err := log.Close(ctx); err != nil {
		return false, err
	}
	if err = home.Remove(path); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err == nil && bookmark.TabID != "" {
		inUse := b.tabsInUse()
		for _, id := range b.History(bookmark.TabID).Tabs {
			if store := b.TabStore(id); !inUse[store.path] {
				store.release()
			}
		}
	}
	return err == nil, home.WriteFailure(path, err)
}

// tabsInUse has the store's path of each tab that a bookmark is on, or has come through.
func (b Bookmarks) tabsInUse() map[string]bool {
	inUse := map[string]bool{}
	byTab, _ := b.ByTab()
	for bookmarked := range byTab {
		for _, id := range b.History(bookmarked).Tabs {
			inUse[b.TabStore(id).path] = true
		}
	}
	return inUse
}

// sweep deletes what has not been used for keptFor. It runs when a tab is first used or a session closed, so that no
// other command pays for it.
func (b Bookmarks) sweep(ctx context.Context) {
	for name := range staleGroups(b.Home.Path(actionlog.Folder), sessionOf) {
		_, _ = b.forget(ctx, name, func() bool { return !isFresh(b.Path(name, bookmarkSuffix)) })
	}
	var inUse map[string]bool
	for name, files := range staleGroups(b.Home.Path(tabsFolder), tabOf) {
		if inUse == nil {
			inUse = b.tabsInUse()
		}
		if !inUse[b.Home.Path(tabsFolder, name)] {
			removeAll(files)
		}
	}
	for _, folders := range staleGroups(b.Home.Path(secretsFolder), func(name string) string { return name }) {
		_ = os.RemoveAll(folders[0])
	}
	secret.DropOldAnswers(b.Home)
}

// staleGroups returns a folder's files by their owner, for the owners of which none is fresh.
func staleGroups(folder string, ownerOf func(file string) string) map[string][]string {
	groups := map[string][]string{}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if owner := ownerOf(entry.Name()); owner != "" {
			groups[owner] = append(groups[owner], filepath.Join(folder, entry.Name()))
		}
	}
	for owner, files := range groups {
		if slices.ContainsFunc(files, isFresh) {
			delete(groups, owner)
		}
	}
	return groups
}

func isFresh(path string) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < keptFor
}

// touch counts a read as a use.
func touch(path string) error { return os.Chtimes(path, time.Time{}, time.Now()) }

// sessionOf leaves alone what is no file of ours.
func sessionOf(file string) string {
	if suffix := filepath.Ext(file); suffix == bookmarkSuffix || suffix == lockSuffix || slices.Contains(actionlog.Suffixes, suffix) {
		return strings.TrimSuffix(file, suffix)
	}
	return ""
}

func tabOf(file string) string {
	name, _, _ := strings.Cut(file, ".")
	return name
}

func removeAll(paths []string) {
	for _, path := range paths {
		if strings.HasSuffix(path, lockSuffix) {
			home.RemoveLock(path)
		} else {
			_ = os.Remove(path)
		}
	}
}
