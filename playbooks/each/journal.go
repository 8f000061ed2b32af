package each

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

const (
	journalVersion = 1
	lockPatience   = 200 * time.Millisecond
)

// Journal records each row as it is done, a line at a time, so that even a killed run can be resumed.
type Journal struct {
	file    *os.File
	unlock  func()
	earlier map[string]map[string]json.RawMessage
}

type entry struct {
	Version int                        `json:"version"`
	Key     string                     `json:"key"`
	Outputs map[string]json.RawMessage `json:"outputs,omitempty"`
}

// OpenJournal opens the record for this playbook and this file of rows. Unless resuming, it starts empty.
func OpenJournal(ctx context.Context, dir home.Dir, book *playbooks.Playbook, rowsPath string, resume bool) (*Journal, error) {
	pair := sha256.Sum256([]byte(book.Identity() + "\x00" + playbooks.Source{Path: rowsPath}.Identity()))
	path := dir.Path("progress", fmt.Sprintf("%x.jsonl", pair[:16]))
	waiting, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	unlock, err := home.Lock(waiting, path+".lock")
	if errors.Is(err, context.DeadlineExceeded) {
		err = fault.Usage("already_running", "another replay is running %s on %s", book.Name, rowsPath).
			WithHint("wait for it to end; for more speed, use --parallel")
	}
	if err != nil {
		return nil, err
	}
	journal := &Journal{unlock: unlock}
	if err := journal.open(path, rowsPath, resume); err != nil {
		unlock()
		return nil, err
	}
	return journal, nil
}

func (j *Journal) open(path, rowsPath string, resume bool) error {
	content, err := os.ReadFile(path)
	if resume && errors.Is(err, fs.ErrNotExist) {
		// Running every row instead could repeat those done under another file name.
		return fault.Usage("nothing_to_resume", "this playbook has no earlier run on %s", rowsPath).
			WithHint("use the same two files as before, or leave out --resume to run every row")
	}
	if err != nil && resume {
		return fault.Failed("unreadable_file", "cannot read the record of rows: %w", err).WithHint("check its permissions")
	}
	j.earlier = map[string]map[string]json.RawMessage{}
	for line := range bytes.Lines(content) {
		var done entry
		torn := json.Unmarshal(line, &done) != nil
		if done.Version > journalVersion {
			return fault.Newer(path)
		}
		if !torn && resume {
			j.earlier[done.Key] = done.Outputs
		}
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if !resume {
		flags |= os.O_TRUNC
	}
	j.file, err = os.OpenFile(path, flags, home.FileMode)
	return home.WriteFailure(path, err)
}

func (j *Journal) markDone(job Job, outputs map[string]json.RawMessage) error {
	// The line break comes first, to close a line that a killed run left torn.
	_, err := j.file.WriteString("\n" + vars.JSON(entry{Version: journalVersion, Key: job.key, Outputs: outputs}))
	return home.WriteFailure(j.file.Name(), err)
}

// Close lets another run use the journal.
func (j *Journal) Close() error {
	defer j.unlock()
	return home.WriteFailure(j.file.Name(), j.file.Close())
}
