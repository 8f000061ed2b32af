// Package session turns -s, -m and -t into one tab, and keeps the files that outlast a command.
package session

import (
	"context"
	"errors"
	"io/fs"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/session/actionlog"
)

// DefaultName is the bookmark of a command that names none.
const DefaultName = "default"

const bookmarkSuffix, lockSuffix = ".json", ".lock"

// Bookmark gives a name to a tab in a browser.
type Bookmark struct {
	Version int    `json:"version"`
	Name    string `json:"-"`
	Browser Place  `json:"browser"`
	TabID   string `json:"tab"`
	// Own says that tabwire opened the tab, and so may replace it when it is stuck.
	Own bool `json:"own,omitempty"`
	// Headless says that the tab was opened in a browser with no screen.
	Headless bool `json:"headless,omitempty"`
	// Context is the browser context of an isolated tab.
	Context string `json:"context,omitempty"`
	// Guest says that another session made that context, and it stays when this one's tab is closed.
	Guest bool `json:"guest,omitempty"`
	// Confined says that the session belongs to an isolated run, whose -m sees only the tabs of its context.
	Confined  bool       `json:"confined,omitempty"`
	Lookalike *Lookalike `json:"lookalike,omitempty"`
	// Dialog is the armed answer to the next dialog in the tab DialogTab, which -m may have picked.
	Dialog    *tab.Answer `json:"-"`
	DialogTab string      `json:"dialog_tab,omitempty"`
	// Emulation is by Handle.EmulationKey.
	Emulation map[string]Emulation `json:"-"`
}

// Bookmarks is the folder of bookmarks.
type Bookmarks struct{ Home home.Dir }

// Path names one of a session's files.
func (b Bookmarks) Path(name, suffix string) string {
	return b.Home.Path(actionlog.Folder, name+suffix)
}

// ActionLog names a session's log.
func (b Bookmarks) ActionLog(name string) (actionlog.Log, error) { return actionlog.Open(b.Home, name) }

// Load reads a bookmark. One that does not exist comes back without a TabID.
func (b Bookmarks) Load(name string) (Bookmark, error) {
	bookmark := Bookmark{Name: name}
	if err := home.CheckName("session", name); err != nil {
		return bookmark, err
	}
	path := b.Path(name, bookmarkSuffix)
	data, err := home.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return bookmark, nil
	}
	if err == nil {
		bookmark, err = b.decode(data)
		bookmark.Name = name
	}
	if bookmark.Version > bookmarkVersion {
		return bookmark, fault.Newer("the bookmark " + path).WithHint("upgrade tabwire, or use another session with -s")
	}
	if err != nil {
		return bookmark, fault.New("damaged_file", "cannot read the bookmark %s: %w", path, err).
			WithHint("tabwire -s %s close    # forgets it", quote.Shell(name))
	}
	return bookmark, nil
}

// Update changes a bookmark while no other process can. Nothing is written if change fails.
func (b Bookmarks) Update(ctx context.Context, name string, change func(*Bookmark) error) (Bookmark, error) {
	if err := home.CheckName("session", name); err != nil {
		return Bookmark{}, err
	}
	unlock, err := home.Lock(ctx, b.Path(name, lockSuffix))
	if err != nil {
		return Bookmark{}, err
	}
	defer unlock()
	bookmark, err := b.Load(name)
	if err == nil {
		err = change(&bookmark)
	}
	if err != nil {
		return bookmark, err
	}
	data, err := b.encode(ctx, bookmark)
	if err != nil {
		return bookmark, err
	}
	return bookmark, home.Write(b.Path(name, bookmarkSuffix), data)
}

// Names lists the bookmarks, in order.
func (b Bookmarks) Names() ([]string, error) { return b.Home.Names(actionlog.Folder, bookmarkSuffix) }

// ByTab returns the names of the readable bookmarks on each tab.
func (b Bookmarks) ByTab() (map[string][]string, error) {
	names, err := b.Names()
	byTab := map[string][]string{}
	for _, name := range names {
		if bookmark, err := b.Load(name); err == nil && bookmark.TabID != "" {
			byTab[bookmark.TabID] = append(byTab[bookmark.TabID], name)
		}
	}
	return byTab, err
}
