package forms

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"
)

// selectCode selects a passage in a code editor, which takes a selection only from its keys. What the editor then
// copies tells how far they have gone, whatever it has wrapped or folded.
func (f *field) selectCode(ctx context.Context, text string, at passage) (reached bool, err error) {
	if err = f.selectAll(ctx); err == nil {
		err = f.press(ctx, "ArrowLeft")
	}
	if err == nil && at.start > 0 {
		if reached, err = f.extendSelection(ctx, text, at.start); !reached {
			return false, err
		}
		err = f.press(ctx, "ArrowRight")
	}
	if err != nil {
		return false, err
	}
	return f.extendSelection(ctx, text[at.start:], at.end-at.start)
}

// extendSelection selects the first bytes of text, which starts at the caret.
func (f *field) extendSelection(ctx context.Context, text string, length int) (reached bool, err error) {
	linesPerPage := 0
	var visited []int
	for at := 0; at != length; {
		if slices.Contains(visited, at) {
			return false, nil
		}
		visited = append(visited, at)
		key, times := keysTowards(text, at, length, linesPerPage)
		if err := f.press(ctx, slices.Repeat([]string{"Shift+" + key}, times)...); err != nil {
			return false, err
		}
		if err := f.page.Settle(ctx); err != nil {
			return false, err
		}
		selected, err := f.selectedCode(ctx)
		if err != nil || !strings.HasPrefix(text, selected) {
			return false, err
		}
		if key == "PageDown" {
			linesPerPage = max(strings.Count(text[min(at, len(selected)):len(selected)], "\n")/times, 1)
		}
		at = len(selected)
	}
	return true, keepsFocusOp.Do(ctx, f, nil)
}

// keysTowards picks the largest step that does not pass the goal by much.
func keysTowards(text string, from, to, linesPerPage int) (key string, times int) {
	const fewCharacters, fewLines = 80, 100
	between := text[min(from, to):max(from, to)]
	lines, characters := strings.Count(between, "\n"), utf8.RuneCountInString(between)
	switch {
	case to < from && (lines < 2 || characters <= fewCharacters):
		// One key may pass several characters, such as an indent, so these go in halves.
		return "ArrowLeft", (characters + 1) / 2
	case to < from:
		return "ArrowUp", lines - 1
	case lines == 0 || characters <= fewCharacters:
		return "ArrowRight", (characters + 1) / 2
	case lines > fewLines && linesPerPage == 0:
		return "PageDown", 1
	case lines > fewLines && lines > linesPerPage:
		return "PageDown", lines / linesPerPage
	}
	return "ArrowDown", lines
}
