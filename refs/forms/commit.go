package forms

import (
	"context"

	"tabwire/internal/waits"
	"tabwire/refs/script"
)

// ending is what becomes of an edit once its text is in. Many pages hear of a value, or check it, only when the
// field is left.
type ending int

const (
	keepEditing ending = iota
	// commitInPlace ends the action too, and the field has the focus afterwards.
	commitInPlace
	// commitAndMoveOn is for one field of several.
	commitAndMoveOn
)

// endEdit reads the field back. It commits only a value that the field has kept so far.
func (f *field) endEdit(ctx context.Context, value string, end ending) (now reading, err error) {
	switch end {
	case keepEditing:
		return f.readBack(ctx)
	case commitInPlace:
		now, err = f.commit(ctx, f.AfterSettling(), value, end)
	default:
		if err = f.page.Settle(ctx); err == nil {
			now, err = f.commit(ctx, f, value, end)
		}
	}
	if err == nil && !now.Committed && !f.isGone() && f.judge(ctx, value, now.Value) >= reformatted {
		return f.commit(ctx, f, now.Value, end)
	}
	return now, err
}

// commit does nothing but read a field that does not hold just this text.
func (f *field) commit(ctx context.Context, on script.Element, text string, end ending) (reading, error) {
	activity := f.page.Watch().Activity()
	now, err := commitFieldOp.Call(ctx, on, commitArgs{Text: text, KeepFocus: end == commitInPlace, Times: waits.InPage()})
	if now, err = f.interpret(ctx, now, err); err != nil || !now.Committed || f.page.Watch().Activity() == activity {
		return now, err
	}
	// The page may have asked its server about the value.
	now, err = f.readBack(ctx)
	now.Committed = true
	return now, err
}

// commitKept commits a value that was filled in with keepEditing.
func (f *field) commitKept(ctx context.Context, value string) (Done, error) {
	now, err := f.endEdit(ctx, value, commitAndMoveOn)
	if err != nil {
		return Done{}, err
	}
	return f.conclude(ctx, value, now, func() bool { return false })
}
