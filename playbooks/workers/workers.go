// Package workers runs jobs side by side, and gives their results in the jobs' order. It serves rows and tests alike.
package workers

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// Pool is some jobs and the workers that run them. Both count from 0.
type Pool[Result any] struct {
	Jobs, Workers int
	// Ready, if set, is called before a worker takes each job. A worker that fails leaves the rest to the others, and
	// one that is slow to get its browser holds no job back.
	Ready func(ctx context.Context, worker int) error
	// Run runs a job. Calls for one worker never overlap. With stop, the jobs under way finish and no more start.
	Run func(ctx context.Context, worker, job int) (result Result, stop bool)
	// Unstarted is the result of a job that no worker took.
	Unstarted func(job int) Result
	// OnResult gets the results in order, and OnProgress the number of jobs that have ended. Calls never overlap.
	OnResult   func(Result)
	OnProgress func(ended int)
}

// Execute returns one result per job. It fails if jobs are left for want of a worker.
func (p Pool[Result]) Execute(ctx context.Context) ([]Result, error) {
	open, closeQueue := context.WithCancel(ctx)
	defer closeQueue()
	q := &queue[Result]{Pool: p, open: open, close: closeQueue, results: make([]Result, p.Jobs), known: make([]bool, p.Jobs)}
	failures := make([]error, min(max(p.Workers, 1), p.Jobs))
	var running sync.WaitGroup
	// With fewer jobs than workers, the others start only in the place of one that fails.
	var started atomic.Int64
	for slot := range failures {
		running.Go(func() {
			for worker := int(started.Add(1)) - 1; worker < max(p.Workers, 1); worker = int(started.Add(1)) - 1 {
				if failures[slot] = q.work(ctx, worker); failures[slot] == nil || open.Err() != nil {
					return
				}
			}
		})
	}
	running.Wait()
	for job := q.next; job < p.Jobs; job++ {
		q.results[job], q.known[job] = p.Unstarted(job), true
	}
	if q.release(); open.Err() != nil {
		return q.results, nil
	}
	return q.results, cmp.Or(failures...)
}

type queue[Result any] struct {
	Pool[Result]

	// open ends once no further job is to start.
	open  context.Context
	close context.CancelFunc

	mu                    sync.Mutex // guards all below
	next, ended, released int
	results               []Result
	known                 []bool
}

func (q *queue[Result]) work(ctx context.Context, worker int) error {
	for q.open.Err() == nil {
		if q.Ready != nil {
			if err := q.Ready(q.open, worker); err != nil {
				return err
			}
		}
		if job, ok := q.take(); ok {
			result, stop := q.Run(ctx, worker, job)
			q.finish(job, result, stop)
		}
	}
	return nil
}

func (q *queue[Result]) take() (job int, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.open.Err() != nil {
		return 0, false
	}
	if q.next++; q.next == q.Jobs {
		q.close()
	}
	return q.next - 1, true
}

func (q *queue[Result]) finish(job int, result Result, stop bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if stop {
		q.close()
	}
	q.results[job], q.known[job] = result, true
	q.ended++
	if q.release(); q.OnProgress != nil {
		q.OnProgress(q.ended)
	}
}

func (q *queue[Result]) release() {
	for ; q.released < q.Jobs && q.known[q.released]; q.released++ {
		if q.OnResult != nil {
			q.OnResult(q.results[q.released])
		}
	}
}
