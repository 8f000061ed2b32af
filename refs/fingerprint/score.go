package fingerprint

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// The shares of a score. That of the surroundings is far below minScore, so place alone never makes a match.
const (
	nameShare         = 0.55
	handleShare       = 0.15
	surroundingsShare = 0.30
)

// comparison is the evidence that one element is the recorded one.
type comparison struct {
	then, now Fingerprint
	name      likeness
	handle    string // the kind of handle that they share, if any
	// numbered says that they share one with a number in it. That adds to the score but answers no objection,
	// since tomorrow /labels/1 or row-3 may be another.
	numbered bool
	near     float64 // the share of its neighbours that it still has
	score    float64
	// objection says why it is plainly another element, whatever its score.
	objection    string
	inOtherFrame bool
}

// compare takes shared to say whether a handle is on several of the page's elements, which makes it no evidence.
func compare(then, now Fingerprint, sectionRemains bool, shared func(kind int) bool) comparison {
	c := comparison{then: then, now: now, near: overlap(then.Near, now.Near)}
	context := then.Section
	if len(then.Row) > 0 {
		context += " item entry row " + then.Row[0]
	}
	switch {
	case slices.Contains(now.Guesses, then.Name), then.Count != "" && sameWords(then.words(), now.words()):
		c.name = identical
	default:
		c.name = compareNames(then.Name, now.Name, context)
	}
	for kind, handle := range then.handles() {
		switch {
		case c.handle != "" || handle == "" || handle != now.handles()[kind] || shared(kind):
		case strings.ContainsAny(handle, "0123456789"):
			c.numbered = true
		default:
			c.handle = handleKinds[kind]
		}
	}
	c.objection = cmp.Or(c.kindObjection(), c.nameObjection(), c.twinObjection(), c.rowObjection(), c.sectionObjection(sectionRemains))
	c.score = nameShare*c.nameScore() + surroundingsShare*c.surroundingsScore()
	switch {
	case c.handle != "" || c.numbered:
		c.score += handleShare
	case then.handles() == handles{}:
		c.score /= 1 - handleShare
	}
	switch {
	case c.objection != "":
		c.score /= 2
	case c.handle != "":
		// A name that differs has had its say in the objections, and the words around it may have changed along with it.
		c.score = max(c.score, minScore)
	}
	c.score = math.Round(c.score*100) / 100
	return c
}

func (c comparison) nameScore() float64 {
	score := map[likeness]float64{identical: 1, reworded: 0.9, extended: 0.75, renumbered: 0.75, unrelated: 0.7}[max(c.name, unrelated)]
	if c.then.Role != c.now.Role {
		score -= 0.1
	}
	return max(score, 0)
}

func (c comparison) surroundingsScore() float64 {
	const farAway = 400 // pixels
	score := 0.4 * c.near
	if sameTitle(c.then.Section, c.now.Section) || c.inSameRow() {
		score += 0.5
	}
	if len(c.then.At) == 2 && len(c.now.At) == 2 {
		score += 0.1 * max(0, 1-math.Hypot(float64(c.then.At[0]-c.now.At[0]), float64(c.then.At[1]-c.now.At[1]))/farAway)
	}
	return score
}

func (c comparison) inSameRow() bool {
	texts := c.now.Row
	if len(texts) == 0 {
		// The last of a list's cards is no longer seen as a row.
		texts = append([]string{c.now.Section}, c.now.Near[:min(len(c.now.Near), 2)]...)
	}
	return len(c.then.Row) > 0 && !slices.ContainsFunc(c.then.Row, func(wanted string) bool {
		if wanted == c.then.Section && sameTitle(wanted, c.now.Section) {
			return false
		}
		return !slices.ContainsFunc(texts, func(text string) bool { return sameWords(wanted, text) })
	})
}

func sameTitle(one, other string) bool { return compareNames(one, other, "") >= reworded }

// overlap is the share of the recorded texts that are among those seen now.
func overlap(then, now []string) float64 {
	if len(then) == 0 {
		return 1
	}
	return 1 - float64(len(without(then, now)))/float64(len(then))
}

// evidence words what speaks for a match.
func (c comparison) evidence() string {
	var same []string
	add := func(holds bool, what string) {
		if holds {
			same = append(same, what)
		}
	}
	add(c.name == identical && c.then.Name != "", "the same name")
	add(c.name == reworded || c.name == extended, "a reworded name")
	add(c.handle != "", "the same "+c.handle)
	add(c.inSameRow(), "the same row")
	add(c.then.Section != "" && sameTitle(c.then.Section, c.now.Section), "the same section")
	add(c.near >= 0.5 && len(c.then.Near) > 0, "the same neighbours")
	return strings.Join(same, ", ")
}
