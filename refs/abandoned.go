package refs

import (
	"context"

	"tabwire/refs/script"
)

const (
	markAbandonedOp script.Op[runArgs, script.None] = "abandoned.mark"
	isAbandonedOp   script.Op[runArgs, bool]        = "abandoned.isMarked"
)

type runArgs struct {
	Run string `json:"run"`
}

// MarkAbandoned notes in the page and its frames that what is unsaved there is a run's own. Any input takes the mark
// away. It does its best: a page without the mark is only kept.
func (p *Page) MarkAbandoned(ctx context.Context, run string) {
	_ = p.main.Descend(ctx, func(frame *Frame) ([]string, error) {
		if err := markAbandonedOp.Do(ctx, frame, runArgs{run}); err != nil {
			return nil, err
		}
		return frame.ChildIDs(ctx)
	})
}

// IsAsAbandoned reports whether the page and each of its frames is known to have that run's mark still.
func (p *Page) IsAsAbandoned(ctx context.Context, run string) bool {
	unknown := 1
	err := p.main.Descend(ctx, func(frame *Frame) ([]string, error) {
		if marked, err := isAbandonedOp.Query(ctx, frame, runArgs{run}); err != nil || !marked {
			return nil, err
		}
		children, err := frame.ChildIDs(ctx)
		if err == nil {
			unknown += len(children) - 1
		}
		return children, err
	})
	return err == nil && unknown == 0
}
