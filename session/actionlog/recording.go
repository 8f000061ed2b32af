package actionlog

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/quote"
	"tabwire/internal/seal"
)

// Recording marks a place in the log. Actions are logged in the same way with and without one.
type Recording struct {
	Version int       `json:"version"`
	From    int       `json:"from"` // the number of its first entry
	Started time.Time `json:"started"`
	URL     string    `json:"url,omitempty"` // where the tab was
	// ClosedAt is the number that the next entry would have had when the session was closed, or 0.
	ClosedAt int `json:"closed_at,omitempty"`
}

// Recording returns the one under way, or nil.
func (l Log) Recording() (*Recording, error) {
	text, err := home.Read(l.recording)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var recording Recording
	if err == nil {
		err = json.Unmarshal(text, &recording)
	}
	if recording.Version > version {
		return nil, newerFormat(l.recording)
	}
	if err == nil && seal.IsSealed([]byte(recording.URL)) {
		text, err = l.keys.Open(context.Background(), "its address", []byte(recording.URL)) // Only making a key can wait.
		recording.URL = string(text)
	}
	if err != nil {
		return nil, fault.New("damaged_file", "cannot read %s: %w", l.recording, err).WithHint("delete it; tabwire playbook generate --from N still works")
	}
	return &recording, nil
}

// Start begins a recording after the latest entry, unless one is under way.
func (l Log) Start(ctx context.Context, url string) (Recording, error) {
	unlock, err := home.Lock(ctx, l.lock)
	if err != nil {
		return Recording{}, err
	}
	defer unlock()
	earlier, err := l.Recording()
	if earlier != nil {
		err = fault.New("already_recording", "session %s is recording already, from action %d", l.name, earlier.From).
			WithHint("tabwire -s %s record stop    # prints that recording, and ends it", quote.Shell(l.name))
	}
	if err != nil {
		return Recording{}, err
	}
	last, _, err := l.last()
	if err != nil {
		return Recording{}, err
	}
	recording := Recording{From: last.Number + 1, Started: time.Now().Truncate(time.Second), URL: url}
	return recording, l.save(ctx, recording)
}

// Stop ends the recording. Its entries stay in the log, unless the session was closed and has not been used since.
func (l Log) Stop() error {
	recording, _ := l.Recording() // One that cannot be read ends all the same.
	last, _, _ := l.last()
	if err := remove(l.recording); err != nil || recording == nil || recording.ClosedAt != last.Number+1 {
		return err
	}
	return l.removeFiles()
}

func (l Log) save(ctx context.Context, recording Recording) error {
	if recording.Version = version; recording.URL != "" {
		sealed, err := l.keys.Seal(ctx, seal.ByKey, []byte(recording.URL))
		if err != nil {
			return err
		}
		recording.URL = string(sealed)
	}
	text, err := json.Marshal(recording)
	if err != nil {
		return err
	}
	return home.Write(l.recording, text)
}
