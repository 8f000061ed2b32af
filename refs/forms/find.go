package forms

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/phrase"
	"tabwire/internal/quote"
	"tabwire/internal/waits"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// with finds a target's field and passes it to use, again and again while either fails with NotYet.
func with(ctx context.Context, page *refs.Page, target locator.Locator, args fieldArgs, use func(*field) (Done, error)) (done Done, err error) {
	err = page.Retry(ctx, func() error {
		found, err := find(ctx, page, target, args)
		if err == nil {
			err = found.prepare(ctx)
		}
		if err == nil {
			done, err = use(found)
		}
		return err
	})
	return done, err
}

func find(ctx context.Context, page *refs.Page, target locator.Locator, args fieldArgs) (*field, error) {
	found := page.Target(target)
	var facts facts
	var err error
	var lastContents func() *contents
	if describe := func() { facts, err = fieldOp.Call(ctx, found, args) }; args.FillLength == nil {
		describe()
	} else {
		lastContents = refs.StartAhead(page, lastContentsOfNextEditOp, nil, describe)
	}
	if fault.Is(err, "ambiguous") {
		// A widget and the hidden input that carries its value often share one label.
		fields, _ := fieldsMatching(ctx, page, target)
		if _, isLabel := labelOf(target); isLabel {
			fields = slices.DeleteFunc(fields, func(f *field) bool { return f.Kind == "" })
		}
		if len(fields) == 1 && fields[0].Kind != "" {
			return fields[0], nil
		}
	}
	if label, isLabel := labelOf(target); isLabel && fault.Is(err, "ambiguous", "not_found", "not_visible") {
		if fields, _ := fieldsCalled(ctx, page, label); len(fields) == 1 {
			return fields[0], nil
		}
	}
	if err != nil {
		return nil, err
	}
	f, err := newField(ctx, page, found.Element, facts)
	if err == nil && f.Begun != nil {
		f.lastContents = lastContents
	}
	return f, err
}

// labelOf returns the words of a target that is label=WORDS and no more.
func labelOf(target locator.Locator) (string, bool) {
	if len(target.Steps) != 1 || target.Steps[0].Engine != "label" || target.Text != "" || target.Nth != nil {
		return "", false
	}
	return target.Steps[0].Value, true
}

// fieldsCalled returns the fields that a view shows under a name which the markup does not give them: their guess,
// or the text that stands before them.
func fieldsCalled(ctx context.Context, page *refs.Page, name string) (fields []*field, err error) {
	if fields, err = fieldsMatching(ctx, page, byWords("label", "~"+name, true)); err != nil || len(fields) > 0 {
		return fields, err
	}
	texts, err := visibleMatches(ctx, page, byWords("text", name, false))
	for _, text := range texts {
		if phrase.WordsOf(text.Name) != phrase.WordsOf(name) {
			continue
		}
		control, err := captionedOp.Call(ctx, text, nil)
		if err != nil {
			return nil, err
		}
		if control != nil {
			if fields, err = withFieldOf(ctx, page, fields, &refs.Element{Control: *control, Frame: text.Frame, Visible: true}); err != nil {
				return nil, err
			}
		}
	}
	for _, each := range fields {
		each.byGroup = each.is(kindRadio)
	}
	return slices.DeleteFunc(fields, func(f *field) bool { return f.Kind == "" }), err
}

func byWords(engine, words string, exact bool) locator.Locator {
	return locator.Locator{Source: engine + "=" + words, Steps: []locator.Step{{Engine: engine, Value: words, Exact: exact}}}
}

// fieldsMatching returns the distinct fields that a target's visible matches stand for, or none if they are many.
func fieldsMatching(ctx context.Context, page *refs.Page, target locator.Locator) (fields []*field, err error) {
	elements, err := visibleMatches(ctx, page, target)
	for _, element := range elements {
		if fields, err = withFieldOf(ctx, page, fields, element); err != nil {
			break
		}
	}
	return fields, err
}

func visibleMatches(ctx context.Context, page *refs.Page, target locator.Locator) ([]*refs.Element, error) {
	const mostMatches = 12
	matches, err := page.Find(ctx, target)
	if matches = refs.PreferInFront(refs.OnlyVisible(matches)); err != nil || len(matches) > mostMatches {
		return nil, err
	}
	return page.Describe(ctx, matches)
}

// withFieldOf adds an element's field to others, unless it is among them.
func withFieldOf(ctx context.Context, page *refs.Page, fields []*field, element *refs.Element) ([]*field, error) {
	found, err := fieldOf(ctx, page, element)
	if err != nil || slices.ContainsFunc(fields, func(known *field) bool { return known.Ref == found.Ref }) {
		return fields, err
	}
	return append(fields, found), nil
}

func fieldOf(ctx context.Context, page *refs.Page, element *refs.Element) (*field, error) {
	facts, err := fieldOp.Call(ctx, element, fieldArgs{})
	if err != nil {
		return nil, err
	}
	return newField(ctx, page, element, facts)
}

func newField(ctx context.Context, page *refs.Page, standIn *refs.Element, facts facts) (*field, error) {
	f := &field{Element: &refs.Element{Control: facts.Itself, Frame: standIn.Frame, Visible: standIn.Visible}, facts: facts, page: page}
	f.patient = page.ElementTimeout > waits.Element
	if f.is(kindDropdown) && !f.mayBePressed() {
		f.Kind = ""
	}
	if f.InnerFrame == "" {
		return f, nil
	}
	frame, err := f.Frame.Child(ctx, f.InnerFrame)
	if err != nil {
		return nil, err
	}
	editor, err := editorInFrameOp.Call(ctx, frame, nil)
	if err != nil || editor == nil {
		return f, err
	}
	return fieldOf(ctx, page, &refs.Element{Control: *editor, Frame: frame, Visible: true})
}

func (e Entry) find(ctx context.Context, page *refs.Page) (*field, error) {
	if len(e.targets) == 1 {
		return find(ctx, page, e.targets[0], fieldArgs{})
	}
	for _, target := range e.targets {
		var fields []*field
		var err error
		if step := target.Steps[0]; step.Engine == "label" && !step.Exact {
			fields, err = e.wholeName(ctx, page, target)
		} else {
			fields, err = e.matching(ctx, page, target)
		}
		switch {
		case err != nil:
			return nil, err
		case len(fields) == 1:
			return fields[0], nil
		case len(fields) > 1:
			var labels []string
			for _, each := range fields {
				labels = append(labels, each.Label())
			}
			return nil, fault.New("ambiguous", "%s names %d fields: %s", quote.Text(e.Name), len(fields), listed(labels)).
				WithHint("name the field by its ref, as in %s=VALUE", fields[0].Ref)
		}
	}
	return nil, refs.NotYet(fault.New("not_found", "no one visible field is called %s", quote.Text(e.Name)).
		WithHint("tabwire snapshot    # shows the labels and refs"))
}

// wholeName prefers a field whose label, guess or caption has just the entry's words to those whose labels have more.
func (e Entry) wholeName(ctx context.Context, page *refs.Page, byLabel locator.Locator) ([]*field, error) {
	fields, err := e.matching(ctx, page, byLabel)
	if err != nil || slices.ContainsFunc(fields, func(f *field) bool { return phrase.WordsOf(f.Name) == phrase.WordsOf(e.Name) }) {
		return fields, err
	}
	if called, err := fieldsCalled(ctx, page, e.Name); err != nil || len(called) > 0 {
		return called, err
	}
	return fields, nil
}

func (e Entry) matching(ctx context.Context, page *refs.Page, target locator.Locator) ([]*field, error) {
	fields, err := fieldsMatching(ctx, page, target)
	if err != nil && !fault.Is(err, "bad_target") {
		return nil, err
	}
	engine := target.Steps[0].Engine
	// A form's heading, link or button often has the same words as a field.
	fields = slices.DeleteFunc(fields, func(f *field) bool {
		return f.Kind == "" || !e.isWordOf(f, target) || (engine == "text" && !f.saysItOpens())
	})
	if engine == "css" && len(fields) > 1 && !slices.ContainsFunc(fields, func(f *field) bool { return !f.is(kindRadio) }) {
		fields[0].byGroup = true
		return fields[:1], nil
	}
	return fields, nil
}

// saysItOpens tells a dropdown from something that merely can be clicked.
func (f *field) saysItOpens() bool {
	return f.Role == "combobox" || (f.is(kindDropdown) && f.Role != "button" && slices.Contains(f.States, "collapsed"))
}

// isWordOf rules out a field whose label has the name only inside a word, as "Username" has "name".
func (e Entry) isWordOf(f *field, target locator.Locator) bool {
	if step := target.Steps[0]; step.Exact || step.Value != e.Name || step.Engine == "css" {
		return true
	}
	return hasWords(f.Name+" "+f.Guess+" "+f.Placeholder, e.Name)
}

// hasWords reports whether a text has all the words of another, whole and in a row.
func hasWords(text, part string) bool {
	words := phrase.WordsOf(part)
	return words != "" && strings.Contains(" "+string(phrase.WordsOf(text))+" ", " "+string(words)+" ")
}
