package session

import (
	"context"

	"tabwire/cdp/tab"
	"tabwire/internal/seal"
)

// ArmedAnswer is a dialog's answer as a bookmark holds it. A prompt may ask for a password, so its text is sealed.
type ArmedAnswer struct {
	tab.Answer
	SealedText []byte `json:"sealed_text,omitempty"`
}

// Arm stores the answer to the next dialog in a tab.
func (b Bookmarks) Arm(ctx context.Context, handle Handle, answer tab.Answer) (err error) {
	armed := &ArmedAnswer{Answer: tab.Answer{Accept: answer.Accept}}
	if answer.Text != nil {
		if armed.SealedText, err = (seal.Keys{Home: b.Home}).Seal(ctx, seal.ByKey, []byte(*answer.Text)); err != nil {
			return err
		}
	}
	return b.setArmed(ctx, handle.Bookmark.Name, armed, handle.Tab.ID)
}

// Disarm drops the answer that Arm stored.
func (b Bookmarks) Disarm(ctx context.Context, handle Handle) error {
	return b.setArmed(ctx, handle.Bookmark.Name, nil, "")
}

// Armed returns the answer that is stored for a tab, or nil.
func (b Bookmarks) Armed(ctx context.Context, handle Handle) (answer *tab.Answer, err error) {
	armed := handle.Bookmark.Dialog
	if armed == nil || handle.Bookmark.DialogTab != handle.Tab.ID {
		return nil, nil
	}
	answer = &tab.Answer{Accept: armed.Accept, Text: armed.Text, Once: true}
	if armed.SealedText != nil {
		var text []byte
		text, err = seal.Keys{Home: b.Home}.Open(ctx, "the armed dialog answer", armed.SealedText)
		answer.Text = new(string(text))
	}
	return answer, err
}

func (b Bookmarks) setArmed(ctx context.Context, name string, armed *ArmedAnswer, tabID string) error {
	_, err := b.Update(ctx, name, func(bookmark *Bookmark) error {
		bookmark.Dialog, bookmark.DialogTab = armed, tabID
		return nil
	})
	return err
}
