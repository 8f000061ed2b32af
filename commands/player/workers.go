package player

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"tabwire/cdp"
	"tabwire/commands/output"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Workers spreads the workers of a pool over the --cdp endpoints. Each has a connection of its own, so that a gateway
// which starts a browser for each connection gives it a browser of its own.
type Workers struct {
	all   []*worker
	noted sync.Map // the endpoints that were said to be left out
}

type worker struct {
	// shared is the command on the worker's endpoint, over the connection that the process has there.
	shared *verb.Env
	// own has a connection of its own. It is nil until the worker is ready, and stays so for one that shares.
	own      *verb.Env
	wantsOwn bool
}

// NewWorkers makes as many as --parallel says, or with nil one for each endpoint. Close the result.
func NewWorkers(env *verb.Env, parallel *int) (*Workers, error) {
	endpoints := env.Options.CDP.List()
	count := *cmp.Or(parallel, new(max(len(endpoints), 1)))
	if count < len(endpoints) {
		return nil, fault.New("bad_usage", "--parallel %d leaves some of the %d endpoints without a worker", count, len(endpoints)).
			WithHint("raise it, or leave it out for one worker on each")
	}
	workers := &Workers{}
	for number := range count {
		added := &worker{shared: env.WithoutTab()}
		if added.shared.OnTab = env.OnTab; len(endpoints) > 0 {
			added.shared.Options.CDP = verb.Endpoints(endpoints[number%len(endpoints)])
			browser, err := env.Pool.Named(added.shared.Options.Choice())
			if err != nil {
				return nil, err
			}
			// A batch that has logged in on its connection means that browser, and no fresh one.
			added.wantsOwn = number >= len(endpoints) && browser != nil && !browser.Connected()
		}
		workers.all = append(workers.all, added)
	}
	return workers, nil
}

// Count is the number of workers.
func (w *Workers) Count() int { return len(w.all) }

// Env is the command as a worker runs it, once that is ready.
func (w *Workers) Env(number int) *verb.Env {
	if own := w.all[number].own; own != nil {
		return own
	}
	return w.all[number].shared
}

// Ready makes sure that a worker's browser answers. A worker whose own connection is refused shares the first.
func (w *Workers) Ready(ctx context.Context, number int) error {
	current := w.all[number]
	browser, err := reach(ctx, w.Env(number))
	if err != nil {
		w.noteLeftOut(ctx, current, err)
		return err
	}
	if current.wantsOwn && !browser.Asks() {
		own := *current.shared
		own.Process = own.Fork()
		if _, err := reach(ctx, &own); err == nil {
			current.own = &own
		} else {
			own.Close()
		}
	}
	current.wantsOwn = false
	return nil
}

func reach(ctx context.Context, env *verb.Env) (*cdp.Browser, error) {
	ctx, cancel := env.WithoutTab().StartClock(ctx, verb.LongClock)
	defer cancel()
	browser, _, err := env.Pool.Reach(ctx, env.Options.Choice())
	return browser, err
}

// noteLeftOut speaks once for each of several endpoints. With one, the command's own error says it.
func (w *Workers) noteLeftOut(ctx context.Context, lost *worker, cause error) {
	env := lost.shared
	several := len(w.all) > 1 && w.all[0].shared.Options.CDP != w.all[1].shared.Options.CDP
	if _, told := w.noted.LoadOrStore(env.Options.CDP, true); several && !told && ctx.Err() == nil {
		output.NewStatusLine(env.Err).Erase()
		fmt.Fprintln(env.Err, "note: an endpoint is left out: "+quote.Line(fault.From(cause).Message))
	}
}

// Close hangs up, at which a gateway ends the workers' browsers.
func (w *Workers) Close() {
	if w == nil {
		return
	}
	for _, each := range w.all {
		if each.own != nil {
			each.own.Close()
		}
	}
}
