package suite

import (
	"fmt"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

const testsNamed = 5

// Counts is how many tests ended in each way.
type Counts struct {
	Passed      int `json:"passed"`
	Flaky       int `json:"flaky"`
	Failed      int `json:"failed"`
	Interrupted int `json:"interrupted"`
	NotRun      int `json:"not_run"`
}

// Count tallies results.
func Count(results []Result) Counts {
	by := map[Status]int{}
	for _, result := range results {
		by[result.Status]++
	}
	return Counts{by[Passed], by[Flaky], by[Failed], by[Interrupted], by[NotRun]}
}

func (c Counts) String() string {
	said := []string{fmt.Sprintf("%d passed", c.Passed)}
	labels := []string{"flaky", "failed", "interrupted", "not run"}
	for i, count := range []int{c.Flaky, c.Failed, c.Interrupted, c.NotRun} {
		if count > 0 {
			said = append(said, fmt.Sprintf("%d %s", count, labels[i]))
		}
	}
	return strings.Join(said, ", ")
}

// Verdict is the failure of the whole, if any. halted is Execute's. With check, drift counts.
func Verdict(results []Result, halted error, check bool) error {
	counts := Count(results)
	if halted != nil {
		failure := fault.Reworded(halted, "", "; tests: "+counts.String())
		if failure.Exit == fault.ExitUsage && counts.NotRun < len(results) {
			failure.Exit = fault.ExitFailed // Status 3 promises that nothing was done.
		}
		return failure
	}
	if failed := filesWhere(results, func(result Result) bool { return result.Status == Failed }); len(failed) > 0 {
		return fault.New("tests_failed", "%d of %d tests failed: %s", len(failed), len(results), listed(failed)).
			WithHint("tabwire replay %s --isolated    # with the same --var and --state; or add --report DIR", quote.Shell(failed[0]))
	}
	if drifted := filesWhere(results, Result.Drifted); check && len(drifted) > 0 {
		return fault.New("drift", "the tests passed, but pages have changed since these were recorded: %s", listed(drifted)).
			WithHint("tabwire replay %s --isolated --heal    # writes the changes into it", quote.Shell(drifted[0]))
	}
	return nil
}

func filesWhere(results []Result, holds func(Result) bool) (files []string) {
	for _, result := range results {
		if holds(result) {
			files = append(files, result.File)
		}
	}
	return files
}

func listed(files []string) string {
	if len(files) > testsNamed {
		files = append(slices.Clip(files[:testsNamed]), "…")
	}
	return quote.Line(strings.Join(files, ", "))
}
