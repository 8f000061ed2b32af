package verb

import (
	"context"

	"tabwire/internal/fault"
	"tabwire/internal/prompt"
	"tabwire/internal/quote"
	"tabwire/session"
)

// Ask gets a line from the person. A hidden one is a secret from then on.
func (e *Env) Ask(ctx context.Context, question string, hidden bool) (string, error) {
	e.asking.Lock()
	defer e.asking.Unlock()
	ctx, cancel := e.WaitOnPerson(ctx)
	defer cancel()
	answer, err := prompt.Line(ctx, e.In, e.Err, quote.Margin(e.Secrets.Redact(question)), hidden)
	if hidden {
		e.Secrets.Add(answer)
	}
	return answer, err
}

// RefuseIfPaused keeps a command from changing a tab that a person has taken over.
func (e *Env) RefuseIfPaused(handle session.Handle) error {
	message, paused := e.Pool.Bookmarks.Paused(handle.Tab.ID)
	if !paused {
		return nil
	}
	return fault.New("paused", "the tab is paused for a person%s", WithMessage(message)).
		WithHint("%s    # once they are done", ResumeWords(handle))
}

// WithMessage is what follows the word paused: the message for the person, if there is one.
func WithMessage(message string) string {
	if message == "" {
		return ""
	}
	return ": " + quote.Text(message)
}

// ResumeWords is the command that takes a paused tab back.
func ResumeWords(handle session.Handle) string {
	switch {
	case !handle.Bookmarked():
		return "tabwire -t " + session.ShortID(handle.Tab.ID) + " resume"
	case handle.Bookmark.Name != session.DefaultName:
		return "tabwire -s " + handle.Bookmark.Name + " resume"
	}
	return "tabwire resume"
}
