package record

import (
	"slices"

	"tabwire/playbooks"
	"tabwire/refs"
	"tabwire/refs/fingerprint"
	"tabwire/refs/locator"
)

// makeDurable replaces the targets of one key by the selectors that were captured for them.
func (c Command) makeDurable(entry *Entry, arg Arg) {
	replace := func(source string) (string, *refs.Mark) {
		at := slices.IndexFunc(c.Marks, func(mark refs.Mark) bool { return mark.Target.Source == source })
		if at >= 0 && c.Marks[at].Selector != "" {
			return c.Marks[at].Selector, &c.Marks[at]
		}
		parsed, _ := locator.Parse(source)
		if parsed.RefNumber() != 0 && entry.OK {
			entry.Lacks = "its ref " + source + " meant no single element"
		}
		if at < 0 || parsed.Point != nil {
			return source, nil
		}
		return source, &c.Marks[at]
	}
	// A check gets no fingerprint: one that passed on a similar element would check nothing.
	isCheck := c.Traits.Has(playbooks.Checks)
	switch value := arg.Value.(type) {
	case []string:
		durable := make([]string, len(value))
		for i, source := range value {
			durable[i], _ = replace(source)
		}
		entry.Args[arg.Name] = durable
	case string:
		selector, mark := replace(value)
		if entry.Args[arg.Name] = selector; mark != nil && arg.Name == "selector" && !isCheck && c.mustRecognise(mark) {
			entry.Fingerprint, entry.Outline = &mark.Traits, fingerprint.OutlineOf(mark.Sketch)
		}
		if mark != nil && selector != value && mark.Target.Nth != nil {
			delete(entry.Args, "nth")
		}
		// A check's text is what it looks for, and does not just narrow the search.
		if mark != nil && selector != value && mark.Target.Text != "" && !isCheck {
			delete(entry.Args, "text")
		}
		if parsed, _ := locator.Parse(value); parsed.RefNumber() != 0 && len(parsed.Steps) == 1 && arg.Name == "selector" {
			if entry.Ref = locator.Ref(parsed.RefNumber()).Source; mark == nil {
				entry.Args[arg.Name] = entry.Ref
			}
		}
	}
}

// mustRecognise is false for text that is only read or scrolled, as what it says is expected to change.
func (c Command) mustRecognise(mark *refs.Mark) bool {
	return mark.Traits.IsControl() || (mark.Traits.Role != "" && c.Acts && !c.Traits.Has(playbooks.Scrolls))
}
