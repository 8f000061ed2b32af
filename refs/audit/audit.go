package audit

import (
	"cmp"
	"context"
	"slices"

	"tabwire/refs"
)

// Options say what to look for.
type Options struct {
	Kinds []string
	// Limit is how many findings of one kind are listed.
	Limit int
	// Profiled is set if the page's scripts have just been sampled.
	Profiled *Profiled
}

// Report is the outcome of an audit.
type Report struct {
	Findings []Finding `json:"findings"` // the worst first
	// Counts has the number of findings of each kind, with those beyond the limit.
	Counts map[string]int `json:"counts"`
	// Unchecked words what could not be seen, and so may be wrong without a finding.
	Unchecked []string `json:"unchecked"`
	Vitals    *Vitals  `json:"vitals,omitempty"`
}

type auditor struct {
	Options
	Report
	page *refs.Page
	// explained are the URLs whose failure a finding has told already.
	explained map[string]bool
	// places says where a message is among the findings.
	places         map[string]int
	consoleCleared bool
}

// Run audits a page and its frames as they are now. It changes nothing there.
func Run(ctx context.Context, page *refs.Page, options Options) (Report, error) {
	a := &auditor{Options: options, page: page, explained: map[string]bool{}, places: map[string]int{}}
	a.Report = Report{Findings: []Finding{}, Counts: map[string]int{}, Unchecked: []string{}}
	// The vitals come first, before this audit's own work can add to them.
	for _, check := range []func(context.Context) error{a.checkVitals, a.checkDocuments, a.checkIssues, a.checkMessages} {
		if err := check(ctx); err != nil {
			return Report{}, err
		}
	}
	order := Kinds()
	slices.SortStableFunc(a.Findings, func(one, other Finding) int { return slices.Index(order, one.Kind) - slices.Index(order, other.Kind) })
	return a.Report, nil
}

func (a *auditor) wants(kinds ...string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return slices.Contains(a.Kinds, kind) })
}

// add counts a finding that is the same as an earlier one with that.
func (a *auditor) add(finding Finding) {
	if !a.wants(finding.Kind) {
		return
	}
	key := finding.key()
	const unlisted = -1
	place, known := a.places[key]
	switch {
	case known && place != unlisted:
		a.Findings[place].Count++
	case known:
	case a.Counts[finding.Kind] >= a.Limit:
		a.places[key] = unlisted
	default:
		finding.Count = cmp.Or(finding.Count, 1)
		a.places[key], a.Findings = len(a.Findings), append(a.Findings, finding)
	}
	if !known {
		a.Counts[finding.Kind]++
	}
}

func (a *auditor) skip(what string) {
	if !slices.Contains(a.Unchecked, what) {
		a.Unchecked = append(a.Unchecked, what)
	}
}
