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
	Open  bool      `json:"open"`  // and its month can be read
	Turns int       `json:"turns"` // of a month each, to that day's
	Shown time.Time `json:"shown"` // a day of the month that is open

	Cell     *view.Control `json:"cell"`
	Disabled bool          `json:"disabled"`
	Chosen   bool          `json:"chosen"`

	ByMonth   *view.Control `json:"byMonth"` // turns one page towards the day
	ByYear    *view.Control `json:"byYear"`
	YearField *view.Control `json:"yearField"`
	Year      int           `json:"year"` // the day's, in the calendar's era

	// Spellings are the day in the calendar's language and era.
	Spellings []string `json:"spellings"`
	// Dates are the values of the page's fields that have digits.
	Dates []string `json:"dates"`
}

func (s sheet) distance() int { return max(s.Turns, -s.Turns) }

func (s sheet) month() string { return s.Shown.Format("January 2006") }

func (d *dropdown) sheet(ctx context.Context, date time.Time, reversed bool) (now sheet, err error) {
	if now, err = calendarOp.Call(ctx, d, dayArgs{date.Format(time.DateOnly), reversed}); refs.Replaced(err) {
		return sheet{}, nil
	}
	return now, err
}

func (d *dropdown) pickDate(ctx context.Context, date time.Time) (Done, error) {
	if err := d.openBeside(ctx, date); err != nil {
		return Done{}, err
	}
	found, err := d.turnTo(ctx, date)
	if err != nil {
		return Done{}, err
	}
	day := date.Format(time.DateOnly)
	if found.Disabled {
		return Done{}, fault.New("disabled", "%s cannot be picked in %s", day, d.Label()).WithHint("choose another day")
	}
	if err := d.look(ctx); err != nil {
		return Done{}, err
	}
	before := d.now
	// Some calendars take a second click on the chosen day as clearing it.
	if !found.Chosen || (!d.stands() && !found.spells(before.Own, date)) {
		if err := d.click(ctx, *found.Cell); err != nil {
			return Done{}, err
		}
	}
	d.sent = "had " + day + " clicked"
	if err = d.page.Retry(ctx, func() error { return d.confirmDate(ctx, date, found, before) }); err == nil {
		err = d.finish(ctx)
	}
	done := d.done()
	done.Chosen = []string{day}
	return done, err
}

// spells reports whether a text can be the day, also in the calendar's own era and months.
func (s sheet) spells(text string, date time.Time) bool {
	numbers := func(text string) (values []int) {
		for _, run := range digitRuns(canonical(text)) {
			values = append(values, digitsValue(run))
		}
		return values
	}
	return spells(text, date) || slices.ContainsFunc(s.Spellings, func(spelling string) bool {
		return hasWords(text, spelling) || (len(numbers(spelling)) == 3 && slices.Equal(numbers(text), numbers(spelling)))
	})
}

// confirmDate fails unless a field shows the day, or the calendar does where that is the target.
func (d *dropdown) confirmDate(ctx context.Context, date time.Time, found sheet, before listing) error {
	if err := d.look(ctx); err != nil {
		return err
	}
	now, err := d.sheet(ctx, date, false)
	if err != nil {
		return err
	}
	own, earlier := slices.Concat([]string{d.now.Own}, d.now.Carried), slices.Concat([]string{before.Own}, before.Carried)
	if d.now.Gone {
		last, _ := d.read(ctx)
		own = []string{last.Value}
	}
	// "03/09/2031" is either of two days, so it counts only if the click put it there.
	inField := !d.stands() && slices.ContainsFunc(own, func(text string) bool {
		return spellsOnly(text, date) || (found.spells(text, date) && (found.Chosen || !slices.Contains(earlier, text)))
	})
	count := func(dates []string) int {
		return len(slices.DeleteFunc(slices.Clone(dates), func(text string) bool { return !found.spells(text, date) }))
	}
	day := date.Format(time.DateOnly)
	switch {
	case inField, d.stands() && now.Chosen, !d.is(kindText) && count(now.Dates) > count(found.Dates):
		return nil
	case found.Chosen && !d.is(kindText) && !now.Open && count(now.Dates) > 0 && slices.Equal(now.Dates, found.Dates):
		return nil
	case now.Chosen:
		// Its Apply button is known only by its words, and a guess presses nothing that may send.
		return fault.From(d.unconfirmed("the day is only marked in the calendar")).WithHint("tabwire snapshot    # the calendar may have a button that applies it")
	case d.now.Gone:
		return d.unconfirmed("it left the page without showing the day")
	case !now.Open && !d.is(kindText) && slices.Equal(now.Dates, found.Dates) && onlyDigits(d.now.Own) == "":
		return refs.NotYet(d.unconfirmed("the calendar closed and no field shows the day"))
	}
	return refs.NotYet(fault.New("value_rejected", "%s was clicked, but %s does not show it", day, d.Label()).
		WithHint("tabwire snapshot    # the page may say why"))
}

// openBeside presses the calendar's button beside a text field that has opened nothing itself.
func (d *dropdown) openBeside(ctx context.Context, date time.Time) error {
	if !d.is(kindText) {
		return nil
	}
	if now, err := d.sheet(ctx, date, false); err != nil || now.Open {
		return err
	}
	buttons, err := buttonsBesideOp.Call(ctx, d, nil)
	for _, control := range buttons {
		button, err := fieldOf(ctx, d.page, d.element(control))
		if err != nil {
			return err
		}
		if button.is(kindDropdown) && button.HasCalendar {
			d.HasCalendar = true
			return d.click(ctx, button.Face)
		}
	}
	return err
}

// turnTo turns the calendar's pages until it shows the day.
func (d *dropdown) turnTo(ctx context.Context, date time.Time) (sheet, error) {
	jumped, reversed := false, false
	for last := (sheet{}); ; {
		var now sheet
		err := d.page.Retry(ctx, func() (err error) {
			switch now, err = d.sheet(ctx, date, reversed); {
			case err != nil, now.Cell != nil:
				return err
			case !now.Open && !d.HasCalendar && (len(d.now.Options) > 0 || d.Suggests):
				return d.noCalendar()
			case !now.Open:
				return refs.NotYet(d.noCalendar())
			case last.Open && !reversed && now.distance() > last.distance() && now.Turns*last.Turns > 0:
				reversed = true
				now, err = d.sheet(ctx, date, reversed)
				return err
			case last.Open && now.distance() >= last.distance():
				return refs.NotYet(d.outOfRange(now))
			}
			return nil
		})
		if err != nil || now.Cell != nil {
			return now, err
		}
		last = now
		switch far := now.distance() >= 12; {
		case time.Now().After(d.page.Deadline.Add(-d.page.ElementTimeout / 2)):
			err = fault.New("timeout", "the calendar of %s had only reached %s when the time ran out", d.Label(), now.month()).
				WithHint("allow more time with --timeout, or type the date with fill")
		case far && now.YearField != nil && !jumped:
			jumped, last = true, sheet{}
			err = d.setYear(ctx, *now.YearField, now.Year)
		case far && now.ByYear != nil:
			err = d.click(ctx, *now.ByYear)
		case now.ByMonth != nil && now.distance() > 2:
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
		_, err = box.fill(ctx, strconv.Itoa(year), keepEditing)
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
	return fault.New("no_option", "the calendar of %s goes no further than %s", d.Label(), now.month()).WithHint("choose a day within its range")
}
