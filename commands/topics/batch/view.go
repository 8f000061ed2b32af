package batch

import (
	"context"
	"maps"
	"slices"

	"tabwire/commands/act"
	"tabwire/commands/dispatch"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/refs"
	"tabwire/refs/view"
)

// deferredView is the view that the steps put off: that of the tab last acted on. It runs as a command of its own.
type deferredView struct {
	options verb.Options
	page    *refs.Page
	whole   bool // a step navigated, so changes would say little
	shown   bool // a later step printed a view itself
	said    map[view.Ref]view.Control
}

func (s *sequence) deferView(page *refs.Page, options verb.Options, navigated bool) {
	options.Target, options.Match, options.Timeout = page.Tab.ID, "", s.env.Options.Timeout
	if page.Scope() == page.Main() {
		options.Frame = ""
	}
	navigated = navigated || (s.deferred != nil && s.deferred.page == page && s.deferred.whole)
	s.deferred = &deferredView{options: options, page: page, whole: navigated}
}

func (s *sequence) view(ctx context.Context) verb.Result {
	endedWith := func(code string) bool {
		return s.first.Error != nil && s.first.Number == s.ran && s.first.Error.Code == code
	}
	// An ambiguous target's error lists the refs to choose from.
	said := (s.answered && len(s.failed) == 0) || (endedWith("ambiguous") && s.deferred != nil && s.deferred.whole)
	if s.deferred == nil || s.deferred.page.Tab.Err() != nil || endedWith("no_answer") || said || ctx.Err() != nil {
		return verb.Result{}
	}
	s.deferred.said = s.said
	result, err := dispatch.Run(ctx, s.env.Process, verb.Invocation{Verb: s.env.Table.Lookup("snapshot"), Command: s.deferred, Options: s.deferred.options})
	if err != nil {
		result = act.NoView(err)
	}
	// The news that the last step closed the tab may come only now.
	closed := fault.Is(s.deferred.page.Tab.Err(), "tab_closed", "disconnected")
	if closed || (s.deferred.shown && result.Report.Unchanged()) {
		return verb.Result{}
	}
	return result
}

func (v *deferredView) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return act.View(ctx, env, v.whole, slices.Collect(maps.Values(v.said)))
}
