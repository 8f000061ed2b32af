package connect

import (
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session"
)

// RefuseIfPaused keeps a command from changing a tab that a person has taken over.
func (t *Tabs) RefuseIfPaused(handle session.Handle) error {
	message, paused := t.pool.Bookmarks.Paused(handle.Tab.ID)
	if !paused {
		return nil
	}
	return fault.New("paused", "the tab is paused for a person%s", PauseSuffix(message)).
		WithHint("%s    # once they are done", ResumeCommand(handle))
}

// PauseSuffix is what follows the word paused: the message for the person, if there is one.
func PauseSuffix(message string) string {
	if message == "" {
		return ""
	}
	return ": " + quote.Text(message)
}

// ResumeCommand is the command that takes a paused tab back.
func ResumeCommand(handle session.Handle) string {
	switch {
	case !handle.Bookmarked():
		return "tabwire -t " + session.ShortID(handle.Tab.ID) + " resume"
	case handle.Bookmark.Name != session.DefaultName:
		return "tabwire -s " + handle.Bookmark.Name + " resume"
	}
	return "tabwire resume"
}
