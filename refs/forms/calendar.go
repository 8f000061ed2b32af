package forms

import (
	"context"
	"slices"
	"strconv"
	"time"

	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/view"
)

// sheet is what a calendar shows, seen from the day that is wanted.
type sheet struct {
	Shown     month         `json:"shown"` // 0 for no calendar
	Cell      *view.Control `json:"cell"`
	Disabled  bool          `json:"disabled"`
	Chosen    bool          `json:"chosen"`
	ByMonth   *view.Control `json:"byMonth"` // turns one page towards the day
	ByYear    *view.Control `json:"byYear"`
	YearField *view.Control `json:"yearField"`
}

func (d *dropdown) sheet(ctx context.Context, date time.Time) (now sheet, err error) {
	if now, err = calendarOp.Call(ctx, d, dayArgs{monthOf(date), date.Day()}); refs.Replaced(err) {
		return sheet{}, nil
	}
	return now, err
}

func (d *dropdown) pickDate(ctx context.Context, date time.Time) (Done, error) {
	now, err := d.turnTo(ctx, date)
	if err != nil {
		return Done{}, err
	}
	day, wasChosen := date.Format(time.DateOnly), now.Chosen
	if now.Disabled {
		return Done{}, fault.New("disabled", "%s cannot be picked in %s", day, d.Label()).WithHint("choose another day")
	}
	// "03/09/2031" is either of two days, so it counts only if the click put it there.
	earlier := slices.Concat([]string{d.now.Own}, d.now.Carried)
	shows := func(text string) bool {
		return spellsOnly(text, date) || (spells(text, date) && (wasChosen || !slices.Contains(earlier, text)))
	}
	// Some calendars take a second click on the chosen day as clearing it.
	if !now.Chosen || (!d.stands() && !spells(d.now.Own, date)) {
		if err := d.click(ctx, *now.Cell); err != nil {
			return Done{}, err
		}
	}
	var inField bool
	err = d.page.Retry(ctx, func() (err error) {
		if err = d.look(ctx); err == nil {
			now, err = d.sheet(ctx, date)
		}
		inField = !d.stands() && slices.ContainsFunc(slices.Concat([]string{d.now.Own}, d.now.Carried), shows)
		if err != nil || inField || now.Chosen || d.now.Gone {
			return err
		}
		return refs.NotYet(fault.New("value_rejected", "%s was clicked, but %s does not show it", day, d.Label()).
			WithHint("tabwire snapshot    # the page may say why"))
	})
	done := Done{Element: d.Element, Chosen: []string{day}}
	if err != nil || !inField {
		// A calendar that waits for its own Apply button stays open.
		return done, err
	}
	return d.finish(ctx, done)
}

// turnTo turns the calendar's pages until it shows the day.
func (d *dropdown) turnTo(ctx context.Context, date time.Time) (sheet, error) {
	wanted, jumped := monthOf(date), false
	for last := (sheet{}); ; {
		var now sheet
		err := d.page.Retry(ctx, func() (err error) {
			switch now, err = d.sheet(ctx, date); {
			case err != nil, now.Cell != nil:
				return err
			case now.Shown == 0 && !d.HasCalendar && (len(d.now.Options) > 0 || d.Suggests):
				return d.noCalendar()
			case now.Shown == 0:
				return refs.NotYet(d.noCalendar())
			case last.Shown != 0 && now.Shown.distance(wanted) >= last.Shown.distance(wanted):
				return refs.NotYet(d.outOfRange(now))
			}
			return nil
		})
		if err != nil || now.Cell != nil {
			return now, err
		}
		last = now
		switch far := now.Shown.distance(wanted) >= 12; {
		case time.Now().After(d.page.Deadline.Add(-d.page.ElementTimeout / 2)):
			err = fault.New("timeout", "the calendar of %s had only reached %s when the time ran out", d.Label(), now.Shown).
				WithHint("allow more time with --timeout, or type the date with fill")
		case far && now.YearField != nil && !jumped:
			jumped, last = true, sheet{}
			err = d.setYear(ctx, *now.YearField, date.Year())
		case far && now.ByYear != nil:
			err = d.click(ctx, *now.ByYear)
		case now.ByMonth != nil && now.Shown.distance(wanted) > 2:
			// Pages on the way need not come to rest: the next look waits until this one has turned.
			err = d.page.Retry(ctx, func() error { return d.element(*now.ByMonth).Click(ctx, refs.Click{}) })
		case now.ByMonth != nil:
			err = d.click(ctx, *now.ByMonth)
		default:
			err = d.outOfRange(now)
		}
		if err != nil {
			return now, err
		}
	}
}

// setYear uses the calendar's own year field. A year that it does not offer may still be reached page by page.
func (d *dropdown) setYear(ctx context.Context, control view.Control, year int) error {
	box, err := d.part(ctx, control)
	if err != nil {
		return err
	}
	if box.is(kindSelect) {
		_, err = box.pickNative(ctx, []string{strconv.Itoa(year)})
	} else {
		_, err = box.fill(ctx, strconv.Itoa(year))
	}
	if err != nil && fault.From(err).Exit == fault.ExitFailed {
		return nil //nolint:nilerr // turning pages is the other way there
	}
	return err
}

func (d *dropdown) noCalendar() error {
	return fault.New("no_calendar", "%s shows no calendar whose month can be read", d.Label()).
		WithHint("tabwire fill %s DATE    # written as the field shows dates", d.Ref)
}

func (d *dropdown) outOfRange(now sheet) error {
	return fault.New("no_option", "the calendar of %s goes no further than %s", d.Label(), now.Shown).WithHint("choose a day within its range")
}
