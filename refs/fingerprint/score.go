package fingerprint

import (
	"math"
	"slices"
	"strings"

	"tabwire/internal/quote"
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
	objection string
}

// compare takes shared to say whether a handle is on several of the page's elements, which makes it no evidence.
func compare(then, now Fingerprint, sectionRemains bool, shared func(kind int) bool) comparison {
	c := comparison{then: then, now: now, near: overlap(then.Near, now.Near)}
	context := then.Section
	if len(then.Row) > 0 {
		context += " item entry row " + then.Row[0]
	}
	c.name = compareNames(then.Name, now.Name, context)
	for kind, handle := range then.handles() {
		switch {
		case c.handle != "" || handle == "" || handle != now.handles()[kind] || shared(kind):
		case strings.ContainsAny(handle, "0123456789"):
			c.numbered = true
		default:
			c.handle = handleNames[kind]
		}
	}
	for _, object := range []func() string{c.kindObjection, c.nameObjection, c.rowObjection, func() string { return c.sectionObjection(sectionRemains) }} {
		if c.objection = object(); c.objection != "" {
			break
		}
	}
	c.score = nameShare*c.nameScore() + surroundingsShare*c.surroundingsScore()
	switch {
	case c.handle != "" || c.numbered:
		c.score += handleShare
	case then.handles() == [4]string{}:
		c.score /= 1 - handleShare
	}
	if c.objection != "" {
		c.score /= 2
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

func (c comparison) kindObjection() string {
	switch {
	case max(c.then.family(), 0) != max(c.now.family(), 0):
		return "it is another kind of element"
	case (c.then.Type == "password") != (c.now.Type == "password") && c.handle == "":
		return "only one of them is a password field"
	case c.then.Frame != c.now.Frame && c.near < 0.5 && (c.handle == "" || c.then.Frame != ""):
		return "it is in another frame"
	}
	return ""
}

func (c comparison) nameObjection() string {
	// Plain text is named by what it says at the moment.
	isText := !c.then.IsControl() && !c.now.IsControl()
	switch {
	case c.name == identical && (c.then.Name != "" || c.handle != "" || c.near >= 0.5):
		return ""
	case c.name == identical:
		return "it has no name, and other neighbours"
	case isText && c.handle != "" && !c.swapsAction():
		return ""
	case c.handle == "field name" && c.then.family() == textFields:
		return "" // Whatever its label says, the server takes it for the same field.
	case c.name == opposed:
		return "its name says something else"
	case c.handle == "" && slices.Contains(c.then.Near, c.now.Name):
		return "it stood beside the recorded element"
	case c.name == reworded:
		return ""
	case c.handleVouches():
		return ""
	case c.name == extended && c.then.Type == "submit" && c.now.Type == "submit" && c.near == 1 && c.then.Href == "" && c.handlesCanBeRenamed():
		return ""
	}
	return "its name differs, and nothing but its place speaks for it"
}

// swapsAction reports a name that has gone from one action to another, which even plain text that is pressed must not.
func (c comparison) swapsAction() bool {
	return c.name == opposed && compareNames(c.now.Name, c.then.Name, "") == opposed
}

// handleVouches reports whether the handle that they share outweighs a difference in name. A button's id often
// passes to whichever button takes its place, and a test id such as primary names the place to begin with.
func (c comparison) handleVouches() bool {
	describes := func(handle string) bool {
		return slices.ContainsFunc(split(c.then.Name), func(word string) bool { return len(word) > 2 && strings.Contains(strings.ToLower(handle), word) })
	}
	switch {
	case c.then.family() != 0 || c.name == renumbered:
		return c.handle != ""
	case c.handle == "id":
		return c.name == extended && describes(c.then.ID)
	case c.handle == "test id":
		return c.name == extended || describes(c.then.TestID)
	}
	return c.handle != ""
}

// handlesCanBeRenamed is false where the two have handles that a redesign leaves alone, and those differ.
func (c comparison) handlesCanBeRenamed() bool {
	differ := func(one, other string) bool { return one != "" && other != "" && one != other }
	return !differ(c.then.TestID, c.now.TestID) && !differ(c.then.Field, c.now.Field)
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

func (c comparison) rowObjection() string {
	// Forms and menus are laid out in rows too, but there a handle or a name of its own says more than the row.
	ownHandle := c.handle == "link target" || (c.handle != "" && c.then.family() > 0)
	switch {
	case len(c.then.Row) == 0 || c.inSameRow():
		return ""
	case !c.then.Repeated && (ownHandle || len(c.now.Row) == 0):
		return ""
	}
	return "it is not in the row of " + quote.Text(c.then.Row[0])
}

func (c comparison) sectionObjection(sectionRemains bool) string {
	same := sameTitle(c.then.Section, c.now.Section)
	switch {
	case c.then.Repeated && len(c.then.Row) == 0 && c.handle == "" && c.near < 0.5 && (!same || c.then.Section == ""):
		return "others had this name too, and it has not the same neighbours"
	case same || (c.handle != "" && !c.then.Repeated):
		return ""
	case c.then.Repeated && (sectionRemains || c.handle == ""):
		// Where rows were told apart by their text, only a section that is still there contradicts that.
		if c.inSameRow() && !sectionRemains {
			return ""
		}
	case c.now.Section == "" && c.name == identical:
		return ""
	case !sectionRemains && (c.handle != "" || c.inSameRow() || (c.near >= 0.5 && c.isRetitled())):
		return ""
	}
	return "it is in another section"
}

// isRetitled tells a section whose title has changed from another that is built alike. "Welcome, Ada" may become
// "Welcome, Bob", but what deletes "Project Ada" must not be taken for what deletes "Project Bob".
func (c comparison) isRetitled() bool {
	then, now := gist(c.then.Section), gist(c.now.Section)
	sharesWord := len(without(then, now)) < len(then)
	return len(then) == 0 || len(now) == 0 || (sharesWord && !slices.Contains(gist(c.then.Name), "delete"))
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
