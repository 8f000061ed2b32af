package playbook

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/outfile"
	"tabwire/internal/quote"
	"tabwire/playbooks/each"
	"tabwire/playbooks/rows"
)

// checkOut refuses an --out that would destroy something, or that a spreadsheet could not open.
func (r *replayRun) checkOut() error {
	refuse := func(why string) error {
		return fault.New("bad_path", "cannot write the results to %s: %s", quote.Text(r.Out), why).WithHint("name another file, such as results.csv")
	}
	if r.Out == "" {
		return nil
	}
	existing, err := os.Stat(r.Out)
	switch {
	case err == nil && slices.ContainsFunc(r.inputFiles(), func(input fs.FileInfo) bool { return os.SameFile(input, existing) }):
		return refuse("this run reads that file")
	case (err == nil && existing.IsDir()) || os.IsPathSeparator(r.Out[len(r.Out)-1]):
		return refuse("it is a folder")
	case slices.Contains([]string{".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl"}, strings.ToLower(filepath.Ext(r.Out))):
		return refuse("they are CSV")
	}
	return nil
}

func (r *replayRun) inputFiles() (files []fs.FileInfo) {
	paths := []string{r.Each, r.Vars}
	for _, book := range r.book.WithLinked() {
		paths = append(paths, book.Path)
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			files = append(files, info)
		}
	}
	if in, isFile := r.env.In.(*os.File); isFile && r.Each == rows.Stdin {
		if info, err := in.Stat(); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// startOut writes --out before any row runs. That shows that it can be written, and a run that is killed then leaves
// no earlier results to pass for its own.
func (r *replayRun) startOut(jobs []each.Job) (out each.ResultsCSV, err error) {
	if r.Out == "" {
		return out, nil
	}
	out = each.NewResultsCSV(r.book, r.table, jobs, r.secrets.Redactor)
	results := make([]each.Result, len(jobs))
	for i, job := range jobs {
		if results[i] = job.Unstarted(); !job.DoneEarlier {
			results[i].Status = each.Unknown
		}
	}
	return out, outfile.Write(r.Out, out.Bytes(results))
}

// finishOut writes the results however the run ended, and returns its failure together with any of its own.
func (r *replayRun) finishOut(out each.ResultsCSV, results []each.Result, failure error) error {
	if r.Out == "" {
		return failure
	}
	switch err := outfile.Write(r.Out, out.Bytes(results)); {
	case err == nil:
		r.lines, r.data.Out = append(r.lines, "results: "+quote.Line(r.Out)), r.Out
		return failure
	case failure != nil:
		return fault.Reworded(failure, "", "; the results were not saved: "+err.Error())
	default:
		unsaved := fault.Reworded(err, "all rows are done, but the results were not saved: ", "")
		unsaved.Exit = fault.ExitFailed
		return unsaved.WithHint("close the file or name another, and repeat the command with --resume, which runs no row again")
	}
}
