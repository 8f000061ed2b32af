package forms

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"
)

// spreads reports whether a value is meant for a whole row of one-character boxes.
func (f *field) spreads(value string) bool {
	if !f.is(kindText) || len(f.Parts) == 0 {
		return false
	}
	if value == "" {
		return f.Ref == f.Parts[0].Ref
	}
	// Boxes that are merely small may each hold more than one character.
	return len(codeCharacters(value)) == len(f.Parts) || (f.MaxLength == 1 && utf8.RuneCountInString(value) > 1)
}

// codeCharacters splits a code, without the spaces and dashes that group it in a message.
func codeCharacters(value string) []string {
	return strings.Split(strings.NewReplacer(" ", "", "-", "").Replace(value), "")
}

func (f *field) fitsBoxes(value string) error {
	if count := len(codeCharacters(value)); value != "" && count != len(f.Parts) {
		return f.badValue(fmt.Sprintf("is one of %d boxes, and the value has %d characters", len(f.Parts), count), "give one character for each box")
	}
	return nil
}

func (f *field) fillBoxes(ctx context.Context, value string) (Done, error) {
	characters := codeCharacters(value)
	if value == "" {
		characters = make([]string, len(f.Parts))
	}
	now, err := f.typeParts(ctx, characters)
	// Many pages take the boxes away as soon as the code is complete.
	if err != nil || now.Joined == nil {
		return f.done(), err
	}
	if !strings.EqualFold(*now.Joined, strings.Join(characters, "")) {
		return Done{}, f.rejected(*now.Joined)
	}
	if f.Value != "" {
		f.Value = *now.Joined
	}
	return f.done(), nil
}

func (f *field) fillSegments(ctx context.Context, value string) (Done, error) {
	if _, isDate := parseDate(value); !isDate {
		return Done{}, f.badValue("cannot hold "+f.shown(value), "give "+formatOf("date"))
	}
	now, err := f.typeParts(ctx, strings.Split(value, "-"))
	if err == nil && !now.Gone && now.Value != value {
		err = f.rejected(now.Value)
	}
	if !f.Secret {
		f.Value = now.Value
	}
	return f.done(), err
}

// typeParts types into each part in turn, wherever the page has moved the focus meanwhile.
func (f *field) typeParts(ctx context.Context, texts []string) (reading, error) {
	for i, text := range texts {
		err := f.typePart(ctx, i, text)
		if err == nil {
			err = f.page.Settle(ctx)
		}
		if err != nil {
			return reading{}, err
		}
	}
	return f.read(ctx)
}

func (f *field) typePart(ctx context.Context, index int, text string) error {
	part, err := f.part(ctx, f.Parts[index])
	if err != nil {
		return err
	}
	found, err := part.begin(ctx, "all")
	switch {
	case err != nil, text == "" && found.Value == "":
		return err
	case text == "":
		return part.press(ctx, "Backspace")
	}
	return part.keys(ctx, text, 0)
}
