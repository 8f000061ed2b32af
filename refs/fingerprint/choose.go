package fingerprint

import (
	"cmp"
	"fmt"
	"slices"
)

// A rematch needs this score, and this lead over the next candidate.
const (
	minScore = 0.6
	minLead  = 0.12
)

// Choice is the outcome of looking for a recorded element.
type Choice struct {
	// Index is that of the best candidate, or -1 if there was none.
	Index int
	Found bool
	Score float64
	// Reason is what speaks for the best candidate or, if it was not taken, why not.
	Reason string
	// Renamed says that it no longer has its recorded name.
	Renamed bool
}

// Unchanged reports whether a selector's match is so plainly the recorded element that no other need be looked at.
func Unchanged(recorded, now Fingerprint) bool {
	c := compare(recorded, now, true, func(int) bool { return false })
	keepsHandles := c.handle != "" || c.numbered || recorded.handles() == handles{}
	return c.objection == "" && c.name == identical && keepsHandles && recorded.Frame == now.Frame &&
		(c.near == 1 || (c.near >= 0.5 && (!recorded.Repeated || c.inSameRow())))
}

// Choose picks the recorded element among all those of its kind. sectionRemains says that the page still has
// the heading that it stood under.
func Choose(recorded Fingerprint, candidates []Fingerprint, sectionRemains bool) Choice {
	if len(candidates) == 0 {
		return Choice{Index: -1, Reason: "the page has no element of its kind"}
	}
	var holders [len(handleKinds)]int
	inItsFrame := false
	for _, candidate := range candidates {
		// Each row has its own element of a handle that all rows share.
		inOtherRow := recorded.Repeated && len(recorded.Row) > 0 && !comparison{then: recorded, now: candidate}.inSameRow()
		for kind, handle := range candidate.handles() {
			if handle == recorded.handles()[kind] && !inOtherRow {
				holders[kind]++
			}
		}
		sectionRemains = sectionRemains || (recorded.Section != "" && candidate.Section == recorded.Section)
		inItsFrame = inItsFrame || (recorded.Frame != "" && candidate.Frame == recorded.Frame)
	}
	compared, order := make([]comparison, len(candidates)), make([]int, len(candidates))
	for i, candidate := range candidates {
		order[i] = i
		compared[i] = compare(recorded, candidate, sectionRemains, func(kind int) bool { return holders[kind] > 1 })
		if inItsFrame && candidate.Frame != recorded.Frame {
			compared[i].objection, compared[i].score, compared[i].inOtherFrame = "it is in another frame", 0, true
		}
	}
	if choice, found := chooseTranslated(compared); found {
		return choice
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(compared[b].score, compared[a].score) })
	best := compared[order[0]]
	choice := Choice{Index: order[0], Score: best.score, Reason: best.objection, Renamed: best.name != identical}
	if choice.Reason == "" && best.score < minScore {
		choice.Reason = "too little speaks for it"
	}
	for _, index := range order[1:] {
		if choice.Reason == "" && compared[index].rivals(best) {
			choice.Reason = fmt.Sprintf("%s is about as likely (%.2f)", compared[index].now, compared[index].score)
		}
	}
	if choice.Found = choice.Reason == ""; choice.Found {
		choice.Reason = best.evidence()
	}
	return choice
}

// rivals reports whether a candidate is too close to the best one, or whether name and handle point to different ones.
func (c comparison) rivals(best comparison) bool {
	if c.handle == byTestID && c.name == unrelated && best.handle == "" {
		return true
	}
	return c.objection == "" && (best.score-c.score < minLead || (best.name < extended && c.name >= reworded))
}
