package forms

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"tabwire/internal/phrase"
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
	now, err := f.typeParts(ctx, characters, 0)
	if err != nil {
		return Done{}, err
	}
	switch joined := *cmp.Or(now.Joined, &now.Value); {
	case phrase.Fold(joined) == phrase.Fold(strings.Join(characters, "")):
	case f.left:
		return Done{}, f.unconfirmed("the boxes were emptied and left the page")
	default:
		return Done{}, f.rejected(joined)
	}
	if f.Value != "" && now.Joined != nil {
		f.Value = *now.Joined
	}
	return f.done(), nil
}

func (f *field) fillSegments(ctx context.Context, value string) (Done, error) {
	if _, isDate := parseDate(value); !isDate {
		return Done{}, f.badValue("cannot hold "+f.shown(value), "give "+formatOf("date"))
	}
	numbers, err := segmentNumbersOp.Call(ctx, f, textArgs{value})
	switch {
	case err != nil:
		return Done{}, err
	case !numbers.Sure:
		return Done{}, f.badValue("is empty, and the page's language has more than one way to count years", "fill its year, month and day one by one")
	}
	wasOpen, err := hasOpenListOp.Call(ctx, f, nil)
	if err != nil {
		return Done{}, err
	}
	wanted := fmt.Sprintf("%02d-%02d-%02d", numbers.Year, numbers.Month, numbers.Day)
	texts, first := strings.Split(wanted, "-"), 0
	// The first digit of a year of another era is a year before ours, for which a field draws other parts.
	if numbers.OtherEra {
		year, err := f.part(ctx, f.Parts[0])
		if err == nil {
			_, err = year.fillStepper(ctx, texts[0])
		}
		if first = 1; err != nil {
			return Done{}, err
		}
	}
	now, err := f.typeParts(ctx, texts, first)
	if err == nil && !wasOpen && !f.isGone() {
		now, err = f.closeCalendar(ctx, now)
	}
	if err == nil && now.Value != wanted {
		err = f.rejected(now.Value)
	}
	if !f.Secret {
		f.Value = now.Value
	}
	return f.done(), err
}

// closeCalendar presses Escape only if one has opened, which would cover the next field. It reads the field again then.
func (f *field) closeCalendar(ctx context.Context, now reading) (reading, error) {
	if isOpen, _ := hasOpenListOp.Call(ctx, f, nil); !isOpen {
		return now, nil
	}
	if err := f.press(ctx, "Escape"); err != nil {
		return now, err
	}
	return f.readBack(ctx)
}

// segmentNumbers are a date in the era and months of a field.
type segmentNumbers struct {
	Year     int  `json:"year"`
	Month    int  `json:"month"`
	Day      int  `json:"day"`
	Sure     bool `json:"sure"`
	OtherEra bool `json:"otherEra"`
}

// typeParts types into each part from the first on, wherever the page has moved the focus meanwhile.
func (f *field) typeParts(ctx context.Context, texts []string, first int) (reading, error) {
	f.sent = "got the keys"
	for i := first; i < len(texts); i++ {
		err := f.typePart(ctx, i, texts[i])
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
