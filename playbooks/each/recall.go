package each

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/playbooks"
)

// Recall marks the jobs that earlier runs finished. It writes nothing.
func Recall(dir home.Dir, book *playbooks.Playbook, rowsPath string, jobs []Job) error {
	return recall(journalPath(dir, book, rowsPath), rowsPath, jobs)
}

func recall(path, rowsPath string, jobs []Job) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		// Running every row instead could repeat those done under another file name.
		return fault.Usage("nothing_to_resume", "this playbook has no earlier run on %s", rowsPath).
			WithHint("use the same two files as before, or leave out --resume to run every row")
	}
	if err != nil {
		return fault.Failed("unreadable_file", "cannot read the record of rows: %w", err).WithHint("check its permissions")
	}
	entries, err := entriesOf(path, content)
	if err != nil {
		return err
	}
	// A row is looked for by the columns that it had when it ran, so that a new column does not make it a new row.
	now, byColumns := jobs[0].setting, map[string]map[string]*Job{}
	for _, done := range entries {
		then := cmp.Or(done.Setting, now)
		if err := now.continues(then); err != nil {
			return err
		}
		columns := strings.Join(then.Columns, " ")
		if byColumns[columns] == nil {
			byColumns[columns] = map[string]*Job{}
			for i, key := range keysOf(jobs, then.Columns) {
				byColumns[columns][key] = &jobs[i]
			}
		}
		if job := byColumns[columns][done.Key]; job != nil {
			job.DoneEarlier, job.outputs = true, done.Outputs
		}
	}
	return nil
}
