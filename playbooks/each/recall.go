package each

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/seal"
	"tabwire/playbooks/rows"
)

// history is what earlier runs left in a journal.
type history struct {
	exists bool
	// rows has the last word on each row that is done or may have acted.
	rows []entry
	// recordsActing is false for version 1, which wrote only the rows that were done, and not how a run ended.
	recordsActing bool
	unfinished    bool
}

func readHistory(path string) (history, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return history{}, nil
	}
	if err != nil {
		return history{}, fault.New("read_failed", "cannot read the record of rows: %w", err).WithHint("check its permissions")
	}
	past, places := history{exists: true}, map[string]int{}
	for line := range bytes.Lines(content) {
		said := entry{Event: rowDone}
		torn := json.Unmarshal(line, &said) != nil
		switch at, known := places[said.Key]; {
		case said.Version > journalVersion:
			return history{}, fault.Newer(path)
		case torn:
		case said.Key == "":
			past.recordsActing, past.unfinished = true, said.Event == runOpened
		case known:
			past.rows[at] = said
		default:
			places[said.Key], past.rows = len(past.rows), append(past.rows, said)
		}
	}
	past.rows = slices.DeleteFunc(past.rows, func(row entry) bool { return row.Event == rowUntouched })
	return past, nil
}

// Recall marks the jobs that earlier runs finished, and those that they left in doubt. It writes nothing.
func Recall(ctx context.Context, run Run, jobs []Job) error {
	past, err := readHistory(run.path())
	if err != nil {
		return err
	}
	return past.recall(ctx, run, jobs)
}

func (h history) recall(ctx context.Context, run Run, jobs []Job) error {
	if !h.exists {
		// Running every row instead could repeat those done under another file name.
		return fault.New("cannot_resume", "this playbook has no earlier run on %s", rows.Name(run.RowsPath)).
			WithHint("use the same two files as before, or leave out --resume to run every row")
	}
	if err := h.continuesWith(jobs[0].setting); err != nil {
		return err
	}
	for i, row := range h.match(jobs, run.Unrecorded) {
		job := &jobs[i]
		job.DoneEarlier, job.InDoubt, job.outputs = row.Event == rowDone, row.Event == rowActing, row.Outputs
		// Without the key a row has no outputs, but it must still not run again.
		if row.Sealed != "" {
			outputs, _ := seal.Keys{Home: run.Home}.Open(ctx, run.path(), []byte(row.Sealed))
			_ = json.Unmarshal(outputs, &job.outputs)
		}
	}
	return nil
}

func (h history) continuesWith(now *setting) error {
	for _, row := range h.rows {
		if err := now.continues(cmp.Or(row.Setting, now)); err != nil {
			return err
		}
	}
	return nil
}

// match returns the last word on each job, which for most is none.
func (h history) match(jobs []Job, unrecorded int) []entry {
	// A row is looked for by the columns that it had when it ran, so that a new column does not make it a new row.
	matched, byColumns, lastDone := make([]entry, len(jobs)), map[string]map[string]int{}, -1
	missing := map[string]map[string]bool{} // by columns, the gists of the rows that the file no longer has
	for _, row := range h.rows {
		then := cmp.Or(row.Setting, jobs[0].setting)
		columns := strings.Join(then.Columns, " ")
		if byColumns[columns] == nil {
			byColumns[columns], missing[columns] = map[string]int{}, map[string]bool{}
			for i, key := range keysOf(jobs, then.Columns) {
				byColumns[columns][key] = i
			}
		}
		if i, found := byColumns[columns][row.Key]; found && matched[i].Event != rowDone {
			matched[i], lastDone = row, max(lastDone, i)
		} else if !found && row.Gist != "" {
			missing[columns][row.Gist] = true
		}
	}
	// A row that differs from one of those only in its spelling may well be that row.
	for columns, gists := range missing {
		for i, job := range jobs {
			if len(gists) > 0 && matched[i].Event == "" && gists[job.gist(strings.Fields(columns))] {
				matched[i].Event = rowActing
			}
		}
	}
	// Rows start in order, so all before one that is done had started, and so had the next.
	for i := range matched {
		if !h.recordsActing && unrecorded > 0 && matched[i].Event == "" && i-lastDone <= unrecorded {
			matched[i].Event = rowActing
		}
	}
	return matched
}

// checkNothingIsLost refuses to start afresh on a file that is part done. One that is all done may well be run again.
func (h history) checkNothingIsLost(run Run, jobs []Job) error {
	results, begun, unrecorded := make([]Result, len(jobs)), 0, 0
	if h.exists && len(h.rows) == 0 {
		unrecorded = run.Unrecorded // Version 1 leaves an empty journal only if it stopped in its first rows.
	}
	for i, row := range h.match(jobs, unrecorded) {
		job := Job{DoneEarlier: row.Event == rowDone, InDoubt: row.Event == rowActing}
		if results[i] = job.Unstarted(); row.Event != "" {
			begun++
		}
	}
	const hint = "add --resume to run only the rest, or --restart to run every row again"
	switch {
	case begun > 0 && (begun < len(jobs) || h.unfinished):
		return fault.New("part_done", "an earlier run did part of %s%s", rows.Name(run.RowsPath), standing(results)).WithHint(hint)
	case h.unfinished && h.continuesWith(jobs[0].setting) != nil:
		return fault.New("part_done", "an earlier run did part of %s, with other columns or values", rows.Name(run.RowsPath)).WithHint(hint)
	case h.unfinished && len(h.rows) > 0 && run.RowsPath == rows.Stdin: // All streams share one record.
		return fault.New("part_done", "an earlier run did part of other rows from stdin").
			WithHint("add --resume to run these and keep its record, or --restart to forget it")
	}
	return nil
}
