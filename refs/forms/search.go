package forms

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"tabwire/internal/fault"
)

// seek brings the option for a value into the list, and returns its index there. That is -1 for an option which is
// chosen already and which the list therefore leaves out.
func (d *dropdown) seek(ctx context.Context, value string) (index int, found option, err error) {
	if err = d.look(ctx); err == nil {
		err = d.open(ctx)
	}
	if err != nil {
		return 0, found, err
	}
	unfiltered := d.now.Options
	isThere := slices.ContainsFunc(unfiltered, func(o option) bool { return o.isCalled(value) || o.Value == value })
	switch {
	case !isThere && d.now.Multiple && slices.ContainsFunc(d.now.Shown, option{Label: value}.isCalled):
		return -1, option{Label: value}, nil
	case d.now.Filter != nil && (!isThere || d.search != ""):
		err = d.filter(ctx, cmp.Or(d.search, value))
	case !isThere:
		unfiltered, err = d.scrollTo(ctx, value)
	}
	if err != nil {
		return 0, found, err
	}
	err = d.page.Retry(ctx, func() (err error) {
		if err = d.look(ctx); err == nil {
			index, err = d.choose(d.now.Options, value)
		}
		return err
	})
	if fault.Is(err, "no_option") && len(unfiltered) > len(d.now.Options) {
		err = d.noOption(unfiltered, value)
	}
	if err != nil {
		return 0, found, err
	}
	return index, d.now.Options[index], nil
}

func (d *dropdown) filter(ctx context.Context, text string) error {
	box, err := d.part(ctx, *d.now.Filter)
	if err != nil {
		return err
	}
	var found start
	if err := d.page.Retry(ctx, func() (err error) { found, err = box.begin(ctx, "all"); return err }); err != nil {
		return err
	}
	d.filtered, d.oldText = box, found.Value
	_, err = box.overwrite(ctx, found.Value, strings.Join(strings.Fields(text), " "), box.readBack)
	return err
}

func (d *dropdown) unfilter(ctx context.Context) {
	if d.filtered == nil {
		return
	}
	if now, err := d.filtered.read(ctx); err == nil && now.Control != nil {
		d.filtered.restore(ctx, now.Value, d.oldText)
	}
	d.filtered = nil
}

// scrollTo pages through a list that draws only the options in view, and returns all that it saw.
func (d *dropdown) scrollTo(ctx context.Context, value string) (seen []option, err error) {
	labels := map[string]bool{}
	for toStart := true; time.Now().Before(d.page.Deadline); toStart = false {
		for _, each := range d.now.Options {
			if !labels[each.Label] {
				labels[each.Label], seen = true, append(seen, each)
			}
		}
		if len(matching(d.now.Options, value)) > 0 {
			break
		}
		if moved, err := scrollOptionsOp.Call(ctx, d, scrollArgs{toStart}); err != nil || (!moved && !toStart) {
			return seen, err
		}
		d.page.Redraw()
		if err = d.page.Settle(ctx); err == nil {
			err = d.look(ctx)
		}
		if err != nil {
			break
		}
	}
	return seen, err
}
