package each

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
)

// summarize returns nil if all rows are done, and else an error that says which are.
func summarize(ctx context.Context, results []Result) error {
	if !slices.ContainsFunc(results, func(r Result) bool { return r.Status != Done && r.Status != DoneEarlier }) {
		return nil
	}
	failure := *fault.From(context.Canceled)
	if first := slices.IndexFunc(results, func(r Result) bool { return r.Status == Failed }); first >= 0 && ctx.Err() == nil {
		failure = *results[first].Error
		failure.Message = fmt.Sprintf("row %d: %s", first+1, failure.Message)
		if failure.Exit == fault.ExitUsage {
			failure.Exit = fault.ExitFailed // Other rows may have run.
		}
	}
	failure.Message += "; rows done: " + rowsWith(results, Done, DoneEarlier)
	for _, rest := range []struct {
		label  string
		status Status
	}{{"failed", Failed}, {"stopped part-way", Interrupted}, {"not run", NotRun}} {
		if rows := rowsWith(results, rest.status); rows != noRows {
			failure.Message += "; " + rest.label + ": " + rows
		}
	}
	return failure.WithHint("repeat the command with --resume to run only the rows that are not done")
}

const noRows = "none"

// rowsWith lists rows as ranges: 1-3, 7.
func rowsWith(results []Result, statuses ...Status) string {
	var ranges []string
	for start := 0; start < len(results); start++ {
		end := start
		for end < len(results) && slices.Contains(statuses, results[end].Status) {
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
