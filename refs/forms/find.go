package forms

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/locator"
)

// with finds a target's field and passes it to use, again and again while either fails with NotYet.
func with(ctx context.Context, page *refs.Page, target locator.Locator, args fieldArgs, use func(*field) (Done, error)) (done Done, err error) {
	err = page.Retry(ctx, func() error {
		found, err := find(ctx, page, target, args)
		if err == nil {
			err = found.checkSecretOrigin(ctx)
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
	facts, err := fieldOp.Call(ctx, found, args)
	if fault.Is(err, "ambiguous") {
		// A widget and the hidden input that carries its value often share one label.
		if fields, _ := fieldsMatching(ctx, page, target); len(fields) == 1 && fields[0].Kind != "" {
			return fields[0], nil
		}
	}
	if err != nil {
		return nil, err
	}
	return newField(page, found.Element, facts), nil
}

// fieldsMatching returns the distinct fields that a target's visible matches stand for, or none if they are many.
func fieldsMatching(ctx context.Context, page *refs.Page, target locator.Locator) (fields []*field, err error) {
	const mostMatches = 12
	matches, err := page.Find(ctx, target)
	if matches = refs.PreferInFront(refs.OnlyVisible(matches)); err != nil || len(matches) > mostMatches {
		return nil, err
	}
	elements, err := page.Describe(ctx, matches)
	for _, element := range elements {
		found, err := fieldOf(ctx, page, element)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(fields, func(known *field) bool { return known.Ref == found.Ref }) {
			fields = append(fields, found)
		}
	}
	return fields, err
}

func fieldOf(ctx context.Context, page *refs.Page, element *refs.Element) (*field, error) {
	facts, err := fieldOp.Call(ctx, element, fieldArgs{})
	return newField(page, element, facts), err
}

func newField(page *refs.Page, standIn *refs.Element, facts facts) *field {
	return &field{Element: &refs.Element{Control: facts.Itself, Frame: standIn.Frame, Visible: standIn.Visible}, facts: facts, page: page}
}

func (e Entry) find(ctx context.Context, page *refs.Page) (*field, error) {
	if len(e.targets) == 1 {
		return find(ctx, page, e.targets[0], fieldArgs{})
	}
	for _, target := range e.targets {
		fields, err := fieldsMatching(ctx, page, target)
		if err != nil && !fault.Is(err, "bad_target") {
			return nil, err
		}
		// A form's heading, link or button often has the same words as a field.
		fields = slices.DeleteFunc(fields, func(f *field) bool { return f.Kind == "" || !e.isWordOf(f, target) })
		if target.Steps[0].Engine == "text" {
			fields = slices.DeleteFunc(fields, func(f *field) bool { return !f.saysItOpens() })
		}
		isRadioGroup := len(fields) > 1 && !slices.ContainsFunc(fields, func(f *field) bool { return !f.is(kindRadio) }) && target.Steps[0].Engine == "css"
		if len(fields) == 1 || isRadioGroup {
			fields[0].byGroup = isRadioGroup
			return fields[0], nil
		}
		if len(fields) > 1 {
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

// saysItOpens tells a dropdown from something that merely can be clicked.
func (f *field) saysItOpens() bool {
	return f.Role == "combobox" || (f.is(kindDropdown) && f.Role != "button" && slices.Contains(f.States, "collapsed"))
}

// isWordOf rules out a field whose label has the name only inside a word, as "Username" has "name".
func (e Entry) isWordOf(f *field, target locator.Locator) bool {
	if step := target.Steps[0]; step.Exact || step.Value != e.Name || step.Engine == "css" {
		return true
	}
	words := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return significant(string(r)) == "" }), " ") + " "
	}
	return strings.Contains(words(f.Name+" "+f.Guess+" "+f.Placeholder), words(e.Name))
}
