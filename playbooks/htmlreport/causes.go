package htmlreport

import (
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/quote"
	"tabwire/playbooks/replay"
)

// So that several causes fit the first screen, each shows this many of its clues and cases.
const cluesShown, casesShown = 2, 3

// cause is the failures that look alike: their pages went wrong in the same way, or else their steps did.
type cause struct {
	Clues []clue
	Cases []failure
	// More are the cases beyond the first few.
	More []failure
	JPEG []byte

	key string
}

// clue is something that went wrong in the page, at or before the step that failed.
type clue struct{ Text, Path string }

type failure struct {
	Name, Message string
	// ID, Path and Action are those of the step, if one failed.
	ID, Path, Action string
}

// causes groups the cases that have a status by why they failed first.
func causes(cases []caseView, status Status) (found []*cause) {
	harmless := errorsOfPassedCases(cases)
	for _, each := range cases {
		if each.Status != status {
			continue
		}
		next := causeOf(each, harmless)
		switch at := slices.IndexFunc(found, func(known *cause) bool { return known.key == next.key }); {
		case at < 0:
			found = append(found, next)
		case len(found[at].Cases) < casesShown:
			found[at].Cases = append(found[at].Cases, next.Cases...)
		default:
			found[at].More = append(found[at].More, next.Cases...)
		}
	}
	return found
}

func causeOf(each caseView, harmless map[string]bool) *cause {
	found, failed := &cause{}, failure{Name: each.Name, Message: each.Note}
	if at := slices.IndexFunc(each.Runs, func(run attemptView) bool { return run.Error != nil }); at >= 0 {
		rows := each.Runs[at].Rows
		failed.Message = each.Runs[at].Error.Message
		if last := slices.IndexFunc(rows, func(row stepView) bool { return row.Status == replay.Failed }); last >= 0 {
			row := rows[last]
			failed = failure{Name: each.Name, Message: row.Error.Message, ID: row.ID, Path: row.Path, Action: row.Action}
			found.JPEG, found.Clues = row.JPEG, cluesIn(rows[:last+1], harmless)
		}
	}
	if found.Cases, found.key = []failure{failed}, likeness(failed.Message); len(found.Clues) > 0 {
		found.key = likeness(found.Clues[0].Text)
	}
	return found
}

// cluesIn puts the latest step's first, and those last that tests which passed had too.
func cluesIn(rows []stepView, harmless map[string]bool) (clues []clue) {
	var usual []clue
	seen := map[string]bool{}
	for i, row := range slices.Backward(rows) {
		for _, text := range row.Lines() {
			switch key := likeness(text); {
			case seen[key]:
			case !harmless[key] || (i == len(rows)-1 && row.Error.Code == "page_error"):
				clues, seen[key] = append(clues, clue{text, row.Path}), true
			default:
				usual, seen[key] = append(usual, clue{text + " (also in tests that passed)", row.Path}), true
			}
		}
	}
	last := rows[len(rows)-1]
	for _, request := range last.Unanswered {
		// A stream of events is answered at once, so this is a server that hangs, or at worst a long poll.
		clues = append(clues, clue{"no answer after " + shortTime(request.Took) + ": " + request.Method + " " + quote.Clip(request.URL, 150), last.Path})
	}
	if len(clues) == 0 {
		return nil
	}
	clues = append(clues, usual...)
	return clues[:min(len(clues), cluesShown)]
}

func errorsOfPassedCases(cases []caseView) map[string]bool {
	harmless := map[string]bool{}
	for _, each := range cases {
		if each.Status == Passed && len(each.Runs) > 0 {
			for _, step := range each.Runs[0].Steps {
				for _, text := range step.Lines() {
					harmless[likeness(text)] = true
				}
			}
		}
	}
	return harmless
}

// likeness is the same for texts that differ only in numbers, as ids and times do.
func likeness(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "0")
}
