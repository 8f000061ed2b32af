package fingerprint

import (
	"slices"
	"strings"

	"tabwire/internal/quote"
)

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
	case c.handle == byField && c.then.family() == textFields:
		return "" // Whatever its label says, the server takes it for the same field.
	case c.name == opposed:
		return "its name says something else"
	case c.handle == "" && slices.Contains(c.then.Near, c.now.Name):
		return "it stood beside the recorded element"
	case c.name == reworded, c.handleVouches():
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
	case c.handle == byID:
		return c.name == extended && describes(c.then.ID)
	case c.handle == byTestID:
		return c.name == extended || describes(c.then.TestID)
	}
	return c.handle != ""
}

// handlesCanBeRenamed is false where the two have handles that a redesign leaves alone, and those differ.
func (c comparison) handlesCanBeRenamed() bool {
	differ := func(one, other string) bool { return one != "" && other != "" && one != other }
	return !differ(c.then.TestID, c.now.TestID) && !differ(c.then.Field, c.now.Field)
}

// twinObjection keeps an element that has gone from being replaced by the like one beside it.
func (c comparison) twinObjection() string {
	if !c.then.Twins || c.now.Selected || c.handle != "" || c.sameMarkup() != "" || (c.then.Markup == "" && c.near == 1) {
		return ""
	}
	return "others around it had this name too, and nothing says that it is not one of those"
}

func (c comparison) rowObjection() string {
	// Forms and menus are laid out in rows too, but there a handle or a name of its own says more than the row.
	ownHandle := c.handle == byHref || (c.handle != "" && c.then.family() > 0)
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
