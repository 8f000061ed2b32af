package forms

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/fault"
	"tabwire/internal/phrase"
	"tabwire/internal/quote"
	"tabwire/internal/suggest"
	"tabwire/refs"
	"tabwire/refs/view"
)

// optionsListed bounds the options that a miss names.
const optionsListed = 30

type option struct {
	Label    string   `json:"label"`
	Aliases  []string `json:"aliases"` // its first line and its ARIA label, where these differ
	Value    string   `json:"value"`
	Blank    bool     `json:"blank"` // its markup gives it an empty value, as opposed to none
	Disabled bool     `json:"disabled"`
	Checked  bool     `json:"checked"`
	Selected bool     `json:"selected"` // which in a dropdown may only mean highlighted
	Command  bool     `json:"command"`  // a menu item or link, which leaves no mark when it is picked
	Link     bool     `json:"link"`     // one that leads to another page
	Opens    bool     `json:"opens"`    // a submenu
}

// listing is a field's options, and what it shows as chosen.
type listing struct {
	Gone     bool          `json:"gone"`
	Options  []option      `json:"options"`
	Multiple bool          `json:"multiple"`
	Open     bool          `json:"open"`
	Filter   *view.Control `json:"filter"`
	Own      string        `json:"own"`      // the field's own text
	Shown    []string      `json:"shown"`    // the texts in the widget around it, such as tags
	Tags     []string      `json:"tags"`     // those of them that are known to be chosen options
	Overlaid []string      `json:"overlaid"` // those that stand where its value would, and are no placeholder
	Carried  []string      `json:"carried"`  // the values of its hidden inputs
	Backing  []string      `json:"backing"`  // those that are there only to hold its value, unlike a closed list's search box
	URL      string        `json:"url"`
	Changes  int           `json:"changes"` // counts those of the whole page

	activity int // the watch's
}

func (f *field) list(ctx context.Context) (now listing, err error) {
	if now, err = optionsOp.Call(ctx, f, nil); refs.Replaced(err) {
		return listing{Gone: true}, nil
	}
	now.activity = f.page.Watch().Activity()
	return now, err
}

// optionElement gives a ref to one of the options last listed.
func (f *field) optionElement(ctx context.Context, index int) (*refs.Element, error) {
	control, err := optionOp.Call(ctx, f, optionArgs{index})
	return f.element(control), err
}

// optionField is one of the options last listed, as a field of its own.
func (f *field) optionField(ctx context.Context, index int) (*field, error) {
	element, err := f.optionElement(ctx, index)
	if err != nil {
		return nil, err
	}
	return f.part(ctx, element.Control)
}

// name is the short way to call an option.
func (o option) name() string {
	if len(o.Aliases) > 0 && strings.HasPrefix(o.Label, o.Aliases[0]) {
		return o.Aliases[0]
	}
	return o.Label
}

func (o option) isSameAs(other option) bool { return o.Label == other.Label && o.Value == other.Value }

func (o option) names() []string { return append([]string{o.Label}, o.Aliases...) }

func (o option) isCalled(text string) bool {
	return slices.ContainsFunc(o.names(), func(name string) bool { return phrase.Fold(name) == phrase.Fold(text) })
}

// isDecorated reports whether the label is text with pictures at its ends, as "★★★ Good" is for "Good".
func (o option) isDecorated(text string) bool {
	bare := strings.TrimFunc(phrase.Fold(o.Label), func(r rune) bool {
		return r == ' ' || r > unicode.MaxLatin1 && unicode.In(r, unicode.So, unicode.Sk, unicode.Co)
	})
	return bare != "" && bare == phrase.Fold(text)
}

// isDetailed reports whether the label is text with a detail after it, as "Lisbon, Portugal" is for "Lisbon".
func (o option) isDetailed(text string) bool {
	rest, found := strings.CutPrefix(phrase.Fold(o.Label), phrase.Fold(text))
	return found && text != "" && slices.ContainsFunc([]string{", ", "، ", "、", " (", " - ", " · ", ": "}, func(mark string) bool {
		return strings.HasPrefix(rest, mark)
	})
}

// matching returns the indexes of the options that text names best. What a person sees comes before a hidden value,
// and a mere part of a label never counts: "York" is not "New York".
func matching(options []option, text string) (indexes []int) {
	label := strings.Join(strings.Fields(text), " ")
	for _, matches := range []func(option) bool{
		func(o option) bool { return o.Label == label },
		func(o option) bool { return o.Value == text && (text != "" || !o.Disabled) },
		func(o option) bool { return o.isCalled(label) },
		func(o option) bool { return o.isDecorated(label) },
		func(o option) bool { return o.isDetailed(label) },
	} {
		for i, each := range options {
			if matches(each) {
				indexes = append(indexes, i)
			}
		}
		if len(indexes) > 0 {
			break
		}
	}
	return indexes
}

// choose returns the index of the one option that text means. Options may still be on their way.
func (f *field) choose(options []option, text string) (int, error) {
	all := matching(options, text)
	if len(all) == 0 {
		return 0, refs.NotYet(f.noOption(options, text))
	}
	usable := slices.DeleteFunc(slices.Clone(all), func(i int) bool { return options[i].Disabled })
	if len(usable) == 0 {
		return 0, refs.NotYet(fault.New("disabled", "option %s of %s is disabled", quote.Text(options[all[0]].Label), f.Label()).
			WithHint("choose another option"))
	}
	// Lists often repeat a favourite at the top.
	first := options[usable[0]]
	if !slices.ContainsFunc(usable, func(i int) bool { return options[i].Value != first.Value || options[i].Label != first.Label }) {
		return usable[0], nil
	}
	var names []string
	for _, i := range usable {
		name := quote.Text(quote.Clip(options[i].Label, 80))
		if options[i].Value != "" {
			name += " (value " + quote.Text(quote.Clip(options[i].Value, 80)) + ")"
		}
		names = append(names, name)
	}
	return 0, fault.New("ambiguous", "%s matches %d options of %s: %s", quote.Text(text), len(usable), f.Label(), listed(names)).
		WithHint("give the whole label, or the value")
}

func (f *field) noOption(options []option, text string) error {
	if len(options) == 0 {
		return fault.New("no_option", "%s shows no options for %s", f.Label(), quote.Text(text)).
			WithHint("tabwire click %s    # shows what it opens; fill enters free text", f.Ref)
	}
	var names, alike, others []string
	var longer string
	for _, each := range options {
		name := quote.Text(quote.Clip(each.name(), 60))
		if each.Disabled {
			name += " (disabled)"
		} else {
			names = append(names, each.name())
		}
		if strings.Contains(phrase.Fold(each.Label), phrase.Fold(text)) {
			alike, longer = append(alike, name), each.name()
		} else {
			others = append(others, name)
		}
	}
	failure := fault.New("no_option", "%s has no option %s; it has %s", f.Label(), quote.Text(text), listed(append(alike, others...)))
	nearest := suggest.Nearest(text, names)
	if len(alike) == 1 && slices.Contains(names, longer) {
		nearest = longer
	}
	if nearest != "" {
		return failure.WithHint("tabwire select %s %s    # if that is what you meant", f.Ref, quote.Shell(nearest))
	}
	return failure.WithHint("give one of these labels in full")
}

func listed(names []string) string {
	if len(names) > optionsListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:optionsListed], ", "), len(names)-optionsListed)
	}
	return strings.Join(names, ", ")
}
