package forms

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/phrase"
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
	// A box that holds the label already would look the same whether or not a click counts.
	isTyped := d.now.Filter != nil && d.now.Filter.Ref == d.Ref && phrase.Fold(d.now.Own) == phrase.Fold(value)
	switch {
	case !isThere && d.now.Multiple && d.now.Open && slices.ContainsFunc(d.now.Shown, option{Label: value}.isCalled):
		return -1, option{Label: value}, nil
	case d.now.Filter != nil && (!isThere || isTyped || d.search != ""):
		err = d.filter(ctx, strings.Join(strings.Fields(cmp.Or(d.search, value)), " "), value)
	case !isThere:
		unfiltered, err = d.scrollTo(ctx, value)
	}
	if err == nil {
		index, err = d.await(ctx, value, unfiltered)
	}
	if err == nil && d.filtered != nil && d.filtered.Ref == d.Ref && (phrase.Fold(d.now.Own) == phrase.Fold(value) || d.now.Options[index].isCalled(d.now.Own)) {
		index, err = d.shorten(ctx, value)
	}
	if fault.Is(err, "no_option") && len(unfiltered) > len(d.now.Options) {
		err = d.noOption(unfiltered, value)
	}
	if err != nil {
		return 0, found, err
	}
	return index, d.now.Options[index], nil
}

// await waits for the option, but not in a list that is complete, or has answered the search without it.
func (d *dropdown) await(ctx context.Context, value string, unfiltered []option) (index int, err error) {
	typed := phrase.Fold(cmp.Or(d.search, value))
	err = d.page.Retry(ctx, func() (err error) {
		if err = d.look(ctx); err == nil {
			index, err = d.choose(d.now.Options, value)
		}
		answered := len(d.now.Options) > 0 && !slices.ContainsFunc(d.now.Options, func(o option) bool { return !strings.Contains(phrase.Fold(o.Label), typed) })
		// A row such as "Searching for Lis…" has the text too, as words of their own.
		if fault.Is(err, "no_option") && d.filtered != nil && answered && (len(d.now.Options) > 1 || !hasWords(d.now.Options[0].Label, typed)) {
			return fault.From(err)
		}
		// A list that has narrowed without asking a server had all of its options before.
		isLocal := d.filtered == nil || (d.now.activity == 0 && len(d.now.Options) < len(unfiltered))
		if fault.Is(err, "no_option") && isLocal && d.isComplete(ctx, unfiltered) {
			return fault.From(err)
		}
		return err
	})
	return index, err
}

// filter types into the list's search box. The field's own box is left a character short of the value if that will
// do, so that the whole label in it is evidence of the choice.
func (d *dropdown) filter(ctx context.Context, text, value string) error {
	box, err := d.part(ctx, *d.now.Filter)
	if err != nil {
		return err
	}
	var found start
	if err := d.page.Retry(ctx, func() (err error) { found, err = box.begin(ctx, "all"); return err }); err != nil {
		return err
	}
	d.filtered, d.oldText = box, found.Value
	if box.is(kindRich) {
		if err := box.selectAll(ctx); err != nil {
			return err
		}
	}
	_, size := utf8.DecodeLastRuneInString(text)
	if head := text[:len(text)-size]; box.Ref == d.Ref && d.search == "" && head != "" {
		if err = box.search(ctx, head); err == nil {
			err = d.look(ctx)
		}
		if err != nil || slices.ContainsFunc(d.now.Options, func(o option) bool { return o.isCalled(value) }) {
			return err
		}
		// The page may have completed the text, and then has the rest of it selected.
		text = text[len(head):]
	}
	return box.search(ctx, text)
}

// search sends letters and digits as keys, since many lists narrow only for those. A space or a comma goes as text, as
// its key may pick the option that is highlighted.
func (f *field) search(ctx context.Context, text string) error {
	if err := guardKeysOp.Do(ctx, f, nil); err != nil {
		return err
	}
	for _, r := range text {
		var err error
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			err = f.page.Tab.Press(ctx, tab.KeyFor(r))
		} else {
			err = f.page.Tab.Insert(ctx, string(r))
		}
		if err != nil {
			return err
		}
		f.pace(ctx)
	}
	_, err := f.readBack(ctx)
	return err
}

// shorten takes the last character of the search back, unless the option then leaves the list.
func (d *dropdown) shorten(ctx context.Context, value string) (int, error) {
	whole := d.now.Own
	err := d.press(ctx, "Backspace")
	if err == nil {
		err = d.page.Settle(ctx)
	}
	if err == nil {
		err = d.look(ctx)
	}
	if rest, found := strings.CutPrefix(whole, d.now.Own); err == nil && found && len(matching(d.now.Options, value)) != 1 {
		err = d.filtered.search(ctx, rest)
	}
	if err != nil {
		return 0, err
	}
	return d.await(ctx, value, nil)
}

func (d *dropdown) unfilter(ctx context.Context) {
	if d.filtered == nil {
		return
	}
	if now, err := d.filtered.read(ctx); err == nil && !d.filtered.isGone() {
		d.filtered.restore(ctx, now, d.oldText)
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
