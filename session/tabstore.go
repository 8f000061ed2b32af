package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/internal/home"
)

const (
	// Every write covers the whole file and fits one disk block, so a killed process cannot leave half of one.
	tabStoreBytes = 4096
	tabsFolder    = "tabs"
	turnSuffix    = ".turn" + lockSuffix
)

// TabStore keeps what all commands on one tab must agree on, chiefly the next free ref. It belongs to the tab, not
// to a bookmark, because several sessions and -m can reach the same tab.
type TabStore struct{ path string }

// TabStore returns a tab's store.
func (b Bookmarks) TabStore(tabID string) TabStore {
	return TabStore{b.Home.Path(tabsFolder, "v1-"+url.PathEscape(tabID))}
}

// Update reads the store into state, runs change while no other process can, and writes state back if it differs.
// It does not wait for the disk: a machine that loses power loses its tabs too.
func (s TabStore) Update(ctx context.Context, state any, change func() error) error {
	unlock, err := home.Lock(ctx, s.path+lockSuffix)
	if err != nil && ctx.Err() != nil {
		return cdp.Silent(ctx)
	}
	if err != nil {
		return err
	}
	defer unlock()
	file, err := os.OpenFile(s.path, os.O_RDWR|os.O_CREATE, home.FileMode)
	if err != nil {
		return home.WriteFailure(s.path, err)
	}
	defer file.Close()
	before := make([]byte, tabStoreBytes)
	size, err := file.ReadAt(before, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	// An empty or damaged store counts from the start; the open document's own count still holds.
	_ = json.Unmarshal(before[:size], state)
	if err := change(); err != nil {
		return err
	}
	after, err := json.Marshal(state)
	if err != nil || bytes.Equal(after, bytes.TrimSpace(before[:size])) {
		return err
	}
	_, err = file.WriteAt(append(after, strings.Repeat(" ", max(tabStoreBytes-len(after), 0))...), 0)
	return home.WriteFailure(s.path, err)
}

// TakeTurn waits until no other command is acting in the tab. A tab has one mouse and one focus, so two actions at
// once would type into each other's fields.
func (s TabStore) TakeTurn(ctx context.Context) (done func(), err error) {
	done, err = home.Lock(ctx, s.path+turnSuffix)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fault.New("tab_busy", "another command was acting in the tab the whole time; nothing was done").
			WithHint("try again, or give each job a tab of its own with -s NAME")
	}
	return done, err
}

// continueFrom makes a new tab go on counting where a bookmark's earlier tab stopped, so that old refs stay stale.
func (s TabStore) continueFrom(earlier TabStore) {
	if data, err := home.Read(earlier.path); err == nil {
		_ = os.WriteFile(s.path, data, home.FileMode) //nolint:gosec // both paths are ours
	}
}

// remove deletes the files of a tab that is gone. Its history stays for the session that opened it.
func (s TabStore) remove() {
	files, _ := os.ReadDir(filepath.Dir(s.path))
	for _, file := range files {
		if tabOf(file.Name()) == filepath.Base(s.path) && !strings.HasSuffix(file.Name(), historySuffix) {
			removeAll([]string{filepath.Join(filepath.Dir(s.path), file.Name())})
		}
	}
}

// release deletes what only a session needed. The tab may still be open, so its count of refs and a pause stay.
func (s TabStore) release() {
	removeAll([]string{s.path + historySuffix, s.path + routeSuffix, s.path + lockSuffix, s.path + turnSuffix})
	tabValues{s}.release()
}
