package htmlreport

import (
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/quote"
	"tabwire/playbooks/replay"
)

// So that several causes fit the first screen, each shows this many clues, messages, and names before a message.
const cluesShown, messagesShown, namesShown = 2, 7, 3

// A cause that is alone has room for this many steps.
const stepsShown = 6

// cause is the failures that look alike: their pages went wrong in the same way, or else their steps did.
type cause struct {
	Clues    []clue
	Failures []*failure
	// More counts the cases whose messages found no room.
	More int
	// JPEG is the page of the first case, and Path the steps that led it there.
	JPEG []byte
	Path []stepView

	key string
}

// clue is something that went wrong in the page, at or before the step that failed.
type clue struct {
	Text string
	// Usual says that tests which passed had it too.
	Usual bool
}

// failure is a message, and the cases that ended with it.
type failure struct {
	Message string
	Cases   []failedCase
	More    int
}

// failedCase has the ID, path and action of the step that failed, if one did.
type failedCase struct{ Name, ID, Path, Action string }

// causes groups the cases that have a status by why they last failed.
func causes(cases []caseView, status Status) (found []*cause) {
	usual := errorsOfPassedCases(cases)
	for _, each := range cases {
		if each.Status != status {
			continue
		}
		next := causeOf(each, usual)
		if at := slices.IndexFunc(found, func(known *cause) bool { return known.key == next.key }); at >= 0 {
			found[at].add(next.Failures[0])
		} else {
			found = append(found, next)
		}
	}
	return found
}

func (c *cause) add(next *failure) {
	at := slices.IndexFunc(c.Failures, func(known *failure) bool { return likeness(known.Message) == likeness(next.Message) })
	switch {
	case at >= 0 && len(c.Failures[at].Cases) < namesShown:
		c.Failures[at].Cases = append(c.Failures[at].Cases, next.Cases...)
	case at >= 0:
		c.Failures[at].More++
	case len(c.Failures) < messagesShown:
		c.Failures = append(c.Failures, next)
	default:
		c.More++
	}
}

func causeOf(each caseView, usual map[string]bool) *cause {
	failed := &failure{Message: each.Note, Cases: []failedCase{{Name: each.Name}}}
	found := &cause{Failures: []*failure{failed}}
	if at := slices.IndexFunc(each.Runs, func(run attemptView) bool { return run.Error != nil }); at >= 0 {
		rows := each.Runs[at].Rows
		failed.Message = each.Runs[at].Error.Message
		if last := slices.IndexFunc(rows, func(row stepView) bool { return row.Status == replay.Failed }); last >= 0 {
			row := rows[last]
			failed.Message, failed.Cases[0] = row.Error.Message, failedCase{each.Name, row.ID, row.Path, row.Action}
			found.JPEG, found.Clues, found.Path = row.JPEG, cluesIn(rows[:last+1], usual), rows[max(last+1-stepsShown, 0):last+1]
		}
	}
	if found.key = likeness(failed.Message); len(found.Clues) > 0 {
		found.key = likeness(found.Clues[0].Text)
	}
	return found
}

// cluesIn puts the latest step's first. Usual ones are given only for want of others.
func cluesIn(rows []stepView, usual map[string]bool) []clue {
	var texts []string
	for _, row := range slices.Backward(rows) {
		texts = append(texts, row.Lines()...)
	}
	for _, request := range rows[len(rows)-1].Unanswered {
		// A stream of events is answered at once, so this is a server that hangs, or at worst a long poll.
		texts = append(texts, "no answer yet: "+request.Method+" "+quote.Clip(request.URL, 150))
	}
	var own, others []clue
	seen := map[string]bool{}
	for _, text := range texts {
		switch key := likeness(text); {
		case seen[key]:
		case usual[key]:
			others, seen[key] = append(others, clue{text, true}), true
		default:
			own, seen[key] = append(own, clue{text, false}), true
		}
	}
	if own == nil {
		own = others
	}
	return own[:min(len(own), cluesShown)]
}

func errorsOfPassedCases(cases []caseView) map[string]bool {
	usual := map[string]bool{}
	for _, each := range cases {
		if each.Status == Passed && len(each.Runs) > 0 {
			for _, step := range each.Runs[0].Steps {
				for _, text := range step.Lines() {
					usual[likeness(text)] = true
				}
			}
		}
	}
	return usual
}

// likeness is the same for texts that differ only in numbers, as ids and times do.
func likeness(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "0")
}
