package forms

import (
	"context"
	"slices"
	"strings"

	"tabwire/internal/phrase"
)

// tagSeparators are what tag inputs take for the end of a tag.
const tagSeparators = " ,;،؛、"

// tagsOf returns the tags that the page has made of a text, of which the field still holds the rest. It is nil unless
// they account for all of the text.
func (f *field) tagsOf(ctx context.Context, text, rest string) []string {
	if f.isGone() || f.Secret {
		return nil
	}
	shown, _ := newTagsOp.Call(ctx, f, nil)
	return splitIntoTags(text, rest, shown)
}

func splitIntoTags(text, rest string, shown []string) (tags []string) {
	trim := func(text string) string { return strings.Trim(text, tagSeparators) }
	left, found := strings.CutSuffix(trim(phrase.Fold(text)), trim(phrase.Fold(rest)))
	if !found {
		return nil
	}
	// A page may draw its tags with a mark of its own.
	for _, tag := range shown {
		if bare := strings.TrimLeft(tag, "#@"); bare != tag {
			shown = append(shown, bare)
		}
	}
	slices.SortStableFunc(shown, func(one, other string) int { return len(other) - len(one) })
	for left = trim(left); left != ""; {
		at := slices.IndexFunc(shown, func(tag string) bool {
			after, starts := strings.CutPrefix(left, phrase.Fold(tag))
			return starts && after != left && (after == "" || after != trim(after))
		})
		if at < 0 {
			return nil
		}
		tags, left = append(tags, shown[at]), trim(left[len(phrase.Fold(shown[at])):])
	}
	return tags
}
