package connect

import (
	"context"
	"sync"
	"time"

	"tabwire/cdp/emulate"
	"tabwire/internal/fault"
	"tabwire/session"
)

const storedWithin = 5 * time.Second

// passkeyWriter puts what a page does to the virtual authenticator into the bookmark, since the browser forgets it when
// the connection ends.
type passkeyWriter struct {
	bookmarks session.Bookmarks
	name, key string

	writing sync.Mutex
	mu      sync.Mutex // guards waiting
	waiting []emulate.PasskeyChange
}

// note starts to store a change at once, so that a command that is killed loses no passkey that a site has registered.
func (w *passkeyWriter) note(change emulate.PasskeyChange) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting = append(w.waiting, change)
	go func() { _ = w.flush() }() // What fails stays waiting, for the end of the command.
}

func (w *passkeyWriter) flush() error {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.mu.Lock()
	changes := w.waiting
	w.mu.Unlock()
	if len(changes) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), storedWithin)
	defer cancel()
	_, err := w.bookmarks.Update(ctx, w.name, func(bookmark *session.Bookmark) error {
		emulation := bookmark.Emulation[w.key]
		for _, change := range changes {
			emulation.Passkeys = change.Apply(emulation.Passkeys)
		}
		bookmark.SetEmulation(w.key, emulation)
		return nil
	})
	if err != nil {
		return fault.Reworded(err, "the page's passkey could not be kept: ", "")
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting = w.waiting[len(changes):]
	return nil
}

// KeepPasskeys returns once the passkeys that a tab has made so far are stored. The handle may be nil.
func (t *Tabs) KeepPasskeys(handle *session.Handle) error {
	if handle == nil {
		return nil
	}
	if known, ok := t.emulated.Load(handle.Tab); ok {
		return known.(*emulated).passkeys.flush()
	}
	return nil
}
