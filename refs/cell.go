package refs

import (
	"context"
	"slices"
	"time"

	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs/grid"
	"tabwire/refs/locator"
)

// scannedTarget is one for which a command has been through a whole grid in vain. Waiting for it scrolls no more.
type scannedTarget struct {
	source   string
	deadline time.Time
}

// findCell is find for a target that names a row or a column. Its element is not marked: a playbook keeps the target as it is.
func (p *Page) findCell(ctx context.Context, args findArgs, cell locator.Cell) ([]Match, error) {
	target, this := args.Locator, scannedTarget{cell.Source, p.Deadline}
	search := &grid.Search{Target: cell, Waiter: p.ScrollWaiter(), OnlyDrawn: p.scanned == this, Deadline: p.Deadline.Add(-time.Second)}
	if len(cell.Rest) == 0 {
		search.Nth, target.Nth = target.Nth, nil
	}
	err := p.scope.Descend(ctx, func(frame *Frame) ([]string, error) { return search.Add(ctx, frame) })
	if err != nil {
		return nil, err
	}
	var ref int
	isDrawn, err := search.MatchDrawn()
	if err == nil && isDrawn {
		ref, err = search.Reveal(ctx)
	} else if err == nil {
		err = p.whileWatching(ctx, func() (err error) {
			if err = search.Scan(ctx); err == nil {
				ref, err = search.Reveal(ctx)
			}
			return err
		})
	}
	if fault.Is(err, "not_found") {
		p.scanned = this
		return nil, NotYet(err)
	}
	if err != nil {
		return nil, err
	}
	target.Steps = slices.Concat(locator.Ref(ref).Steps, cell.Rest)
	return p.find(ctx, findArgs{Locator: target, Then: args.Then})
}

// whileWatching runs do within the action under way or, for a command that only reads, within one of its own.
func (p *Page) whileWatching(ctx context.Context, do func() error) error {
	if p.action != nil {
		return do()
	}
	_, err := p.Act(ctx, Acting{WatchOptions: tab.WatchOptions{Passive: true}}, do)
	return err
}

// ScrollWaiter waits for what a scroll sets off. Use it within an action.
func (p *Page) ScrollWaiter() grid.Waiter { return scrollWaiter{p} }

type scrollWaiter struct{ page *Page }

func (w scrollWaiter) Settle(ctx context.Context) error {
	w.page.Redraw()
	return w.page.Settle(ctx)
}

func (w scrollWaiter) Activity() int { return w.page.Watch().Activity() }

// NoteCellField tells the action log what kind of field a cell's value went into, so that it can mask a credential.
func (p *Page) NoteCellField(target locator.Locator, url string, kind FieldKind) {
	if p.Capture.purpose() == "" {
		return
	}
	mark := Mark{URL: url}
	if at := slices.IndexFunc(p.Capture.Marks, func(each Mark) bool { return each.Target.Source == target.Source }); at >= 0 {
		mark = p.Capture.Marks[at]
	}
	mark.Field = &kind
	p.Capture.keep(target, &mark)
}
