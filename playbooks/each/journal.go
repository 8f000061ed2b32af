package each

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"sync"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/seal"
	"tabwire/playbooks"
	"tabwire/playbooks/rows"
	"tabwire/playbooks/vars"
)

const (
	journalVersion = 2
	lockTimeout    = 200 * time.Millisecond
)

// event is what one line of a journal says.
type event string

const (
	runOpened    event = "opened"
	runCompleted event = "completed"
	// rowActing comes before a row's first step that may change something. rowUntouched takes it back.
	rowActing    event = "acting"
	rowUntouched event = "untouched"
	rowDone      event = "done" // all that version 1 has, without saying so
)

type entry struct {
	Version int      `json:"version"`
	Event   event    `json:"event"`
	Key     string   `json:"key,omitempty"`
	Gist    string   `json:"gist,omitempty"`
	Setting *setting `json:"setting,omitempty"`
	// Sealed has the row's outputs, which version 1 kept in the clear.
	Sealed  string                     `json:"sealed,omitempty"`
	Outputs map[string]json.RawMessage `json:"outputs,omitempty"`
}

// Run says which run a journal is of, and what to do about earlier ones.
type Run struct {
	Home     home.Dir
	Book     *playbooks.Playbook
	RowsPath string
	// Sheet is set for a workbook, each of whose sheets has a record of its own.
	Sheet string
	// Resume goes on from the earlier runs. Restart forgets them, even if they left work half done.
	Resume, Restart bool
	// Unrecorded is how many rows after the last finished one may have acted, where a journal does not say.
	Unrecorded int
}

// ID is the same for a run and for those that resume it.
func (r Run) ID() string { return digest(r.path()) }

func (r Run) path() string {
	input := r.RowsPath
	if input != rows.Stdin {
		input = playbooks.Source{Path: input}.Identity()
	}
	if r.Sheet != "" {
		input += "\x00" + r.Sheet
	}
	return r.Home.Path("progress", digest(r.Book.Identity()+"\x00"+input)+".jsonl")
}

// Journal records each row before it acts and when it is done, a line at a time, so that even a killed run can be
// resumed without repeating anything.
type Journal struct {
	keys   seal.Keys
	file   *os.File
	unlock func()

	mu      sync.Mutex // guards failure
	failure error      // the first failure to write, after which no row may begin to act
}

// OpenJournal opens the record for a playbook and a file of rows. To resume, it also does what Recall does.
func OpenJournal(ctx context.Context, run Run, jobs []Job) (*Journal, error) {
	waiting, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	unlock, err := home.Lock(waiting, run.path()+".lock")
	if errors.Is(err, context.DeadlineExceeded) {
		err = fault.New("already_running", "another replay is running %s on %s", run.Book.Name, rows.Name(run.RowsPath)).
			WithHint("wait for it to end; for more speed, use --parallel")
	}
	if err != nil {
		return nil, err
	}
	journal := &Journal{keys: seal.Keys{Home: run.Home}, unlock: unlock}
	if err := journal.open(ctx, run, jobs); err != nil {
		unlock()
		return nil, err
	}
	return journal, nil
}

func (j *Journal) open(ctx context.Context, run Run, jobs []Job) error {
	path := run.path()
	past, err := readHistory(path)
	switch {
	case err != nil:
	case run.Resume:
		err = past.recall(ctx, run, jobs)
	case !run.Restart:
		err = past.checkNothingIsLost(run, jobs)
	}
	if err == nil && !run.Resume {
		err = home.Write(path, []byte(linesOf(entry{Event: runOpened})))
	}
	if err != nil {
		return err
	}
	if j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, home.FileMode); err != nil || !run.Resume {
		return home.WriteFailure(path, err)
	}
	// The rows that version 1 leaves in doubt can be told only until others are done.
	var opening []entry
	for _, job := range jobs {
		if job.InDoubt && !past.recordsActing {
			opening = append(opening, job.entry(rowActing))
		}
	}
	if err = j.append(append(opening, entry{Event: runOpened})...); err != nil {
		_ = j.file.Close()
	}
	return err
}

func (job Job) entry(what event) entry {
	return entry{Event: what, Key: job.key, Gist: job.gist(job.setting.Columns), Setting: job.setting}
}

// linesOf puts each line break first, to close a line that a killed run left torn.
func linesOf(entries ...entry) string {
	var lines strings.Builder
	for _, each := range entries {
		each.Version = journalVersion
		lines.WriteString("\n" + vars.JSON(each))
	}
	return lines.String()
}

func (j *Journal) append(entries ...entry) error {
	_, err := j.file.WriteString(linesOf(entries...))
	return j.note(err)
}

// note keeps the first failure, and returns it.
func (j *Journal) note(err error) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.failure == nil {
		j.failure = home.WriteFailure(j.file.Name(), err)
	}
	return j.failure
}

func (j *Journal) err() error { return j.note(nil) }

// markActing returns once the mark would outlast a power cut. Any other line that is lost only leaves a row in doubt.
func (j *Journal) markActing(job Job) error {
	if err := j.append(job.entry(rowActing)); err != nil {
		return err
	}
	return j.note(j.file.Sync())
}

func (j *Journal) markDone(ctx context.Context, job Job, outputs map[string]json.RawMessage) {
	done := job.entry(rowDone)
	if len(outputs) > 0 {
		sealed, err := j.keys.Seal(ctx, seal.ByKey, []byte(vars.JSON(outputs)))
		done.Sealed, _ = string(sealed), j.note(err) // The row is done, even if its outputs cannot be kept.
	}
	_ = j.append(done) // err has it.
}

// Close lets another run use the journal.
func (j *Journal) Close() error {
	defer j.unlock()
	return home.WriteFailure(j.file.Name(), j.file.Close())
}
