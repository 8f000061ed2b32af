package each

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
)

// summarize returns nil if all rows are done and recorded, and else an error that says which are done.
// halted is a failure that is no row's: of the journal, or of the last worker.
func summarize(ctx context.Context, results []Result, halted error) error {
	if halted == nil && allDone(results) {
		return nil
	}
	failure := *fault.New("in_doubt", "an earlier run may have acted on some rows, so they were not repeated")
	if first := slices.IndexFunc(results, func(r Result) bool { return r.Status == Failed }); ctx.Err() != nil {
		failure = *fault.From(context.Canceled)
	} else if halted != nil {
		failure = *fault.From(halted)
	} else if first >= 0 {
		failure = *results[first].Error
		failure.Message = fmt.Sprintf("row %d: %s", first+1, failure.Message)
		if failure.Exit == fault.ExitUsage {
			failure.Exit = fault.ExitFailed // Other rows may have run.
		}
	}
	failure.Message += standing(results)
	switch {
	case failure.Code == "in_doubt":
		return failure.WithHint("check them on the site, take those that are done out of the file, and add --retry-in-doubt")
	case halted != nil:
		return failure.WithHint("%s; then repeat the command with --resume", failure.Hint)
	case slices.ContainsFunc(results, func(r Result) bool { return r.InDoubt }):
		return failure.WithHint("repeat the command with --resume to run the rest; rows in doubt may have acted, and also need --retry-in-doubt")
	case failure.Code == "dialog_dismissed":
		return failure.WithHint("give that step dialog: accept, or drop a form that an earlier run left with tabwire goto about:blank --dialog accept; then add --resume")
	}
	return failure.WithHint("repeat the command with --resume to run only the rows that are not done")
}

// standing says where the rows stand, to follow a message.
func standing(results []Result) string {
	said := []string{"; rows done: " + rowsWhere(results, Result.isDone)}
	for _, rest := range []struct {
		label string
		holds func(Result) bool
	}{
		{"failed", func(r Result) bool { return r.Status == Failed }},
		{"stopped part-way", func(r Result) bool { return r.Status == Interrupted }},
		{"in doubt", func(r Result) bool { return r.InDoubt }},
		{"not run", func(r Result) bool { return r.Status == NotRun }},
	} {
		if rows := rowsWhere(results, rest.holds); rows != noRows {
			said = append(said, rest.label+": "+rows)
		}
	}
	return strings.Join(said, "; ")
}

const noRows = "none"

func allDone(results []Result) bool {
	return !slices.ContainsFunc(results, func(r Result) bool { return !r.isDone() })
}

// rowsWhere lists rows as ranges: 1-3, 7.
func rowsWhere(results []Result, holds func(Result) bool) string {
	var ranges []string
	for start := 0; start < len(results); start++ {
		end := start
		for end < len(results) && holds(results[end]) {
			end++
		}
		switch {
		case end == start+1:
			ranges = append(ranges, strconv.Itoa(end))
		case end > start:
			ranges = append(ranges, fmt.Sprintf("%d-%d", start+1, end))
		}
		start = end
	}
	if len(ranges) == 0 {
		return noRows
	}
	return strings.Join(ranges, ", ")
}
