package session

import (
	"context"
	"crypto/rand"
	"strings"
	"time"
)

const discardWithin = 5 * time.Second

// Scratch makes a session like another, in the same browser, but with no cookies or storage. discard leaves nothing
// of it, and works after ctx has ended.
func (p *Pool) Scratch(ctx context.Context, purpose string, choice Choice, like Bookmark) (name string, discard func(), err error) {
	name = purpose + "-" + strings.ToLower(rand.Text()[:8])
	choice.Name, choice.Match, choice.Target = name, "", ""
	_, err = p.Bookmarks.Update(ctx, name, func(bookmark *Bookmark) error {
		*bookmark = like
		bookmark.Name, bookmark.TabID = name, ""
		return nil
	})
	var handle Handle
	if err == nil {
		handle, err = p.New(ctx, choice, true)
	}
	discard = func() {
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), discardWithin)
		defer cancel()
		if handle.Tab != nil {
			// Its popups go with it.
			_ = disposeContext(closing, handle.Tab.Browser, handle.Bookmark.Context)
			for _, id := range p.Bookmarks.History(handle.Tab.ID).Tabs {
				p.Bookmarks.TabStore(id).remove()
			}
		}
		_, _ = p.Bookmarks.Forget(closing, name) // What is left goes with age.
	}
	if err != nil {
		discard()
	}
	return name, discard, err
}
