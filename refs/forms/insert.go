package forms

import (
	"context"
	"strings"
)

// From this many lines on, the time that the browser takes for each one shows.
const manyLines = 200

// insert puts text in the place of the selection, as one input.
func (f *field) insert(ctx context.Context, text string) error {
	if strings.Count(text, "\n") >= manyLines {
		if err := expectLinesOp.Do(ctx, f, nil); err != nil {
			return err
		}
	}
	return f.page.Tab.Insert(ctx, text)
}
