package tab

// Names of notes.
const (
	PopupNote = "popup" // the tab that the last action opened
	SlowNote  = "slow"  // the requests that outlasted a wait
)

// Memory keeps short notes about a tab from one command to the next.
type Memory interface {
	// Read returns a note, or "" if there is none.
	Read(name string) string
	// Write replaces a note. An empty text removes it.
	Write(name, text string) error
}

type noMemory struct{}

func (noMemory) Read(string) string         { return "" }
func (noMemory) Write(string, string) error { return nil }
