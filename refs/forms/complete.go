package forms

import (
	"context"
	"strings"

	"tabwire/internal/waits"
)

// isComplete reports a list that has its options, on a page that is waiting for nothing which could bring more.
// A list of one may hold only a prompt.
func (f *field) isComplete(ctx context.Context, options []option) bool {
	choices := 0
	for _, each := range options {
		isPrompt := f.is(kindSelect) && each.Value == "" || strings.HasSuffix(each.Label, "…") || strings.HasSuffix(each.Label, "...")
		if !each.Disabled && !isPrompt {
			choices++
		}
	}
	if choices < 2 || f.patient || f.page.HasWorkUnderWay() {
		return false
	}
	atRest, err := isAtRestOp.Call(ctx, f, restArgs{Within: waits.Element.Milliseconds()})
	return err == nil && atRest
}
