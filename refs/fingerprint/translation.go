package fingerprint

import (
	"slices"
	"strings"
)

// translatedScore is that of an element which is known by its markup alone.
const translatedScore = 0.8

// chooseTranslated finds an element in a page that declares another language than it had. Names and titles then say
// nothing, for or against, so it takes the one candidate that the page's own code vouches for.
func chooseTranslated(compared []comparison) (Choice, bool) {
	for _, evidence := range []func(comparison) string{comparison.sameMarkup, comparison.sameDestination} {
		// A row's texts are data, and still count.
		isVouchedFor := func(c comparison) bool { return c.isTranslated() && c.rowObjection() == "" && evidence(c) != "" }
		if at := slices.IndexFunc(compared, isVouchedFor); at >= 0 && !slices.ContainsFunc(compared[at+1:], isVouchedFor) {
			return Choice{Index: at, Found: true, Score: translatedScore, Reason: "another language, and the same " + evidence(compared[at])}, true
		}
	}
	// A name that has stayed is data, and all the links to one thing by that name do the same.
	at := slices.IndexFunc(compared, func(c comparison) bool {
		return c.isTranslated() && c.then.Href != "" && c.then.Href == c.now.Href && c.then.Name == c.now.Name &&
			!strings.Contains(c.then.Href, "#") && c.then.digitsAreNamed()
	})
	return Choice{Index: at, Found: true, Score: translatedScore, Reason: "the same name, the same " + byHref}, at >= 0
}

// digitsAreNamed is false for a link such as Details, whose /orders/7 may be another row's tomorrow.
func (f Fingerprint) digitsAreNamed() bool {
	return !slices.ContainsFunc(without(split(f.Href), split(f.Name)), func(word string) bool { return strings.ContainsAny(word, "0123456789") })
}

func (c comparison) isTranslated() bool {
	return c.then.Lang != "" && c.now.Lang != "" && c.then.Lang != c.now.Lang &&
		c.then.Role == c.now.Role && c.then.Type == c.now.Type && !c.inOtherFrame
}

func (c comparison) sameMarkup() string {
	if c.then.Markup == "" || c.then.Markup != c.now.Markup {
		return ""
	}
	return "markup"
}

// sameDestination names a handle that says where a link leads, or what a field sets. A button's id does not: Follow
// and Unfollow share it.
func (c comparison) sameDestination() string {
	if c.handle == byHref || c.then.family() > 0 {
		return c.handle
	}
	return ""
}
