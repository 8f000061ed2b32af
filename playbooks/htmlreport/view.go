package htmlreport

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"tabwire/playbooks/replay"
)

// drifted is a status of the whole alone.
const drifted Status = "drifted"

var gravestFirst = []Status{Failed, Interrupted, Flaky, NotRun, Passed}

// view is a report as the layout needs it.
type view struct {
	Report

	// Status is that of the whole, and Counts has the number of cases with each.
	Status           Status
	Counts           []count
	Failures, Flakes []*cause
	Drifts           []drift
	Ordered          []caseView
}

type count struct {
	Status Status
	Count  int
}

type caseView struct {
	Case

	Runs []attemptView // the last first
	Took time.Duration
	Open bool
	// PageErrors counts those of the last attempt.
	PageErrors int
	Drifted    bool
}

type attemptView struct {
	Attempt

	Label string
	Rows  []stepView
	// Unexplained says that it failed outside any step.
	Unexplained bool
}

type stepView struct {
	Step

	ID string
	// Share is its time in percent of the longest step's.
	Share int
	// Unchanged says that its picture is the one before.
	Unchanged bool
	Drifts    []drift
}

func newView(report Report) view {
	v := view{Report: report, Status: Passed}
	for number, each := range report.Cases {
		v.Ordered = append(v.Ordered, newCaseView(each, number))
	}
	slices.SortStableFunc(v.Ordered, func(a, b caseView) int {
		return slices.Index(gravestFirst, a.Status) - slices.Index(gravestFirst, b.Status)
	})
	// With more failures, a list is of more use, and their causes link to the steps.
	const mostOpen = 3
	for i, each := range v.Ordered {
		manyFailed := len(v.Ordered) > mostOpen && v.Ordered[mostOpen].Status == Failed
		v.Ordered[i].Open = len(v.Ordered) == 1 || (each.Status == Failed && !manyFailed)
		if last := len(v.Counts) - 1; last >= 0 && v.Counts[last].Status == each.Status {
			v.Counts[last].Count++
		} else {
			v.Counts = append(v.Counts, count{each.Status, 1})
		}
		if len(each.Runs) > 0 {
			for _, row := range each.Runs[0].Rows {
				v.Drifts = addDrifts(v.Drifts, each.Name, row.Drifts)
			}
		}
	}
	v.Failures, v.Flakes = causes(v.Ordered, Failed), causes(v.Ordered, Flaky)
	switch {
	case report.Error != nil && report.Error.Code == "interrupted":
		v.Status = Interrupted
	case report.Error != nil && report.Error.Code == "drift":
		v.Status, v.Error = drifted, nil
	case report.Error != nil:
		v.Status = Failed
	case len(v.Flakes) > 0:
		v.Status = Flaky
	}
	if len(v.Failures) > 0 && !slices.ContainsFunc(report.Cases, func(each Case) bool { return each.Status == NotRun }) {
		v.Error = nil
	}
	return v
}

func newCaseView(each Case, number int) caseView {
	v := caseView{Case: each}
	for i, attempt := range slices.Backward(each.Attempts) {
		run := newAttemptView(attempt, fmt.Sprintf("c%d-%d", number+1, i+1))
		if len(each.Attempts) > 1 {
			run.Label = fmt.Sprintf("Attempt %d of %d", i+1, len(each.Attempts))
		}
		v.Runs, v.Took = append(v.Runs, run), v.Took+attempt.Took
	}
	if len(v.Runs) > 0 {
		v.Drifted = replay.Report{Events: v.Runs[0].Drift}.Drifted()
		for _, step := range v.Runs[0].Steps {
			v.PageErrors += len(step.Lines())
		}
	}
	return v
}

func newAttemptView(attempt Attempt, id string) attemptView {
	v, longest := attemptView{Attempt: attempt, Unexplained: attempt.Error != nil}, 1.0
	for _, step := range attempt.Steps {
		longest = max(longest, step.Millis)
	}
	var previous []byte
	for i, step := range attempt.Steps {
		row := stepView{Step: step, ID: fmt.Sprintf("%s-%d", id, i+1), Share: int(100 * step.Millis / longest)}
		if step.JPEG != nil {
			row.Unchanged, previous = step.Status != replay.Failed && bytes.Equal(step.JPEG, previous), step.JPEG
		}
		for _, event := range attempt.Drift {
			if event.Path == step.Path {
				row.Drifts = append(row.Drifts, newDrift(event, row.ID))
			}
		}
		v.Rows, v.Unexplained = append(v.Rows, row), v.Unexplained && step.Status != replay.Failed
	}
	return v
}
