package each

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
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
	file   *os.File
	unlock func()
}

type entry struct {
	Version int                        `json:"version"`
	Key     string                     `json:"key"`
	Outputs map[string]json.RawMessage `json:"outputs,omitempty"`
	Setting *setting                   `json:"setting,omitempty"`
}

// OpenJournal opens the record for this playbook and this file of rows. It starts empty, unless resume asks to
// Recall the jobs that are done.
func OpenJournal(ctx context.Context, dir home.Dir, book *playbooks.Playbook, rowsPath string, jobs []Job, resume bool) (*Journal, error) {
	path := journalPath(dir, book, rowsPath)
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
	if err := journal.open(path, rowsPath, jobs, resume); err != nil {
		unlock()
		return nil, err
	}
	return journal, nil
}

func (j *Journal) open(path, rowsPath string, jobs []Job, resume bool) (err error) {
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if resume {
		err = recall(path, rowsPath, jobs)
	} else {
		flags |= os.O_TRUNC
		content, _ := os.ReadFile(path) // Only to spare one from a newer tabwire.
		_, err = entriesOf(path, content)
	}
	if err != nil {
		return err
	}
	j.file, err = os.OpenFile(path, flags, home.FileMode)
	return home.WriteFailure(path, err)
}

func journalPath(dir home.Dir, book *playbooks.Playbook, rowsPath string) string {
	return dir.Path("progress", digest(book.Identity()+"\x00"+playbooks.Source{Path: rowsPath}.Identity())+".jsonl")
}

func entriesOf(path string, content []byte) (entries []entry, err error) {
	for line := range bytes.Lines(content) {
		var done entry
		torn := json.Unmarshal(line, &done) != nil
		if done.Version > journalVersion {
			return nil, fault.Newer(path)
		}
		if !torn {
			entries = append(entries, done)
		}
	}
	return entries, nil
}

func (j *Journal) markDone(job Job, outputs map[string]json.RawMessage) error {
	// The line break comes first, to close a line that a killed run left torn.
	_, err := j.file.WriteString("\n" + vars.JSON(entry{Version: journalVersion, Key: job.key, Outputs: outputs, Setting: job.setting}))
	return home.WriteFailure(j.file.Name(), err)
}

// Close lets another run use the journal.
func (j *Journal) Close() error {
	defer j.unlock()
	return home.WriteFailure(j.file.Name(), j.file.Close())
}
