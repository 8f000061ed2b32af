package pager

import (
	"cmp"
	"slices"

	"tabwire/internal/lexicon"
)

// How a control claims to lead onward, from the weakest claim up.
const (
	byLoading = iota + 1
	byDoubleArrow
	byArrow
	byAddress
	byNumber
	byName
	byRel
)

// A pager that belongs to other rows loses to any that belongs to these.
const rankOfAHop = byRel + 1

// A risk is why a control is not pressed.
type risk string

const (
	posts     risk = "would send a form"
	commands  risk = "may send or delete something"
	unproven  risk = "may be the next step of something, as nothing marks it as a pager"
	unknownTo risk = "may lead to more rows"
)

// candidate is a control that claims to lead onward.
type candidate struct {
	control
	bar  bar
	move move
	by   int
	rank int
	risk risk
	// guessed says that only its neighbours speak for it.
	guessed bool
}

// candidates come the likeliest first.
func (s sight) candidates(nearRows bool) (all []candidate) {
	loaders := 0
	for _, bar := range s.Bars {
		current, _ := bar.pages()
		isPager, isNumbered := bar.isPager(), bar.isNumbered()
		for _, each := range bar.Controls {
			c := candidate{control: each, bar: bar, move: moveBetween(s.URL, each.URL)}
			if c.by = c.claim(s.Declared, isPager); c.by < byNumber && isNumbered && each.number() == current+1 && each.usable() {
				c.by = byNumber
			}
			if c.by == 0 || (each.Inert && !isPager) {
				continue
			}
			c.assess(isPager, isNumbered)
			if c.rank = 2 * (c.by - rankOfAHop*bar.Hops); isPager {
				c.rank++
			} else if c.by == byLoading {
				loaders++
			}
			all = append(all, c)
		}
	}
	// "Show more" under each of many texts unfolds that text.
	all = slices.DeleteFunc(all, func(c candidate) bool {
		return c.by == byLoading && !c.bar.isPager() && (loaders > 2 || (c.InRow && !nearRows))
	})
	slices.SortStableFunc(all, func(one, other candidate) int { return cmp.Compare(other.rank, one.rank) })
	return all
}

func (c candidate) claim(declared string, inPager bool) int {
	direction, double := c.arrow()
	// An address outranks a glyph, which right-to-left pages draw either way. A longer jump is to the last page.
	jump := c.move.pages
	if jump == 0 && c.RightToLeft {
		jump = c.move.counts
	}
	if direction != 0 && jump != 0 {
		direction = jump
	}
	// A lone arrow is as often that of a teaser.
	paired := c.URL != "" && (c.move.cursor || c.move.counts == 1 || c.bar.leadsBack())
	switch {
	case c.hasRel("next") || (declared != "" && c.URL == declared):
		return byRel
	case c.is(lexicon.NextPage, lexicon.Next):
		return byName
	case c.loads(inPager):
		return byLoading
	case c.move.pages == 1 && (inPager || (c.move.within && (c.Below || !c.InRow))) && !c.is(lexicon.PreviousPage):
		return byAddress
	case direction != 1 || c.has(lexicon.LastPage) || (!inPager && !paired):
		return 0
	case double:
		return byDoubleArrow
	}
	return byArrow
}

func (c candidate) loads(inPager bool) bool {
	if c.Opens || !c.is(lexicon.LoadMore, lexicon.More) {
		return false
	}
	return inPager || c.move.pages > 0 || c.move.cursor || (!c.Aside && c.is(lexicon.LoadMore))
}

// assess decides whether pressing is safe. A name alone never makes it so, since the Next of a checkout has the same.
func (c *candidate) assess(inPager, numbered bool) {
	addressed := c.move.pages != 0 || c.move.cursor || c.move.counts > 0
	switch {
	case c.Posts && !numbered && !c.namesPage():
		c.risk = posts
	case c.by == byRel && c.URL != "":
	case c.move.acts || c.has(lexicon.Command):
		c.risk = commands
	case c.by != byName || inPager || addressed || c.Posts || c.is(lexicon.NextPage):
	case c.URL == "" && (c.Tried || slices.ContainsFunc(c.bar.Controls, func(each control) bool { return each.leadsBack() && each.Disabled })):
		// Where there is no way back yet, it is the first page, or at worst the first step.
		c.guessed = true
	default:
		c.risk = unproven
	}
}

// isSpent reports whether the control is there only for show, as on the last page.
func (c candidate) isSpent(here string) bool { return !c.usable() || c.URL == here }
