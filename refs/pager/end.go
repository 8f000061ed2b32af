package pager

import (
	"slices"

	"tabwire/internal/lexicon"
)

// ending is what a page that has no open way onward shows of why.
type ending struct {
	proof string // that the list is at its end
	// suspect is a control that may lead onward all the same.
	suspect *control
	risk    risk
	// counted says that a pager speaks of further pages.
	counted bool
	// stray says that the suspect merely stands under the list.
	stray bool
}

func (s sight) ending() (end ending) {
	bars := slices.Clone(s.Bars)
	slices.SortStableFunc(bars, func(one, other bar) int { return one.Hops - other.Hops })
	for _, bar := range bars {
		current, highest := bar.pages()
		counts, atEnd := bar.counter()
		unread := slices.IndexFunc(bar.Controls, func(each control) bool { return s.isUnread(each) && (each.Below || bar.isPager()) })
		switch {
		case bar.isNumbered() && current == highest, counts && atEnd:
			return ending{proof: "its pager shows no further page"}
		case bar.isPager() && unread >= 0:
			return ending{suspect: &bar.Controls[unread], risk: unknownTo}
		case bar.isNumbered() || counts:
			return ending{counted: true}
		case bar.isPager() && bar.leadsBack():
			return ending{proof: "its pager leads only back"}
		case unread >= 0 && end.suspect == nil:
			end = ending{suspect: &bar.Controls[unread], risk: unknownTo, stray: true}
		}
	}
	return end
}

// isUnread reports whether nothing tells what a control does.
func (s sight) isUnread(c control) bool {
	return c.usable() && !c.Current && !c.leadsBack() && moveBetween(s.URL, c.URL).pages >= 0 && !c.has(lexicon.Command)
}
