package session

import (
	"context"

	"tabwire/cdp/tab"
)

// Arm stores the answer to the next dialog in a tab.
func (b Bookmarks) Arm(ctx context.Context, handle Handle, answer tab.Answer) error {
	return b.setArmed(ctx, handle.Bookmark.Name, &answer, handle.Tab.ID)
}

// Disarm drops the answer that Arm stored.
func (b Bookmarks) Disarm(ctx context.Context, handle Handle) error {
	return b.setArmed(ctx, handle.Bookmark.Name, nil, "")
}

// Armed returns the answer that is stored for the tab, or nil.
func (h Handle) Armed() *tab.Answer {
	armed := h.Bookmark.Dialog
	if armed == nil || h.Bookmark.DialogTab != h.Tab.ID {
		return nil
	}
	return &tab.Answer{Accept: armed.Accept, Text: armed.Text, Once: true}
}

func (b Bookmarks) setArmed(ctx context.Context, name string, armed *tab.Answer, tabID string) error {
	_, err := b.Update(ctx, name, func(bookmark *Bookmark) error {
		bookmark.Dialog, bookmark.DialogTab = armed, tabID
		return nil
	})
	return err
}
