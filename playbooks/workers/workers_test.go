package workers_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"tabwire/playbooks/workers"
)

const notRun = -1

// byWorker is a pool of four jobs, whose results say which worker ran them.
func byWorker(count int, ready func(context.Context, int) error) workers.Pool[int] {
	return workers.Pool[int]{
		Jobs: 4, Workers: count, Ready: ready,
		Run:       func(_ context.Context, worker, _ int) (int, bool) { return worker, false },
		Unstarted: func(int) int { return notRun },
	}
}

func TestWorkersThatAreNotReadyHoldNoJobBack(t *testing.T) {
	results, err := byWorker(3, func(ctx context.Context, worker int) error {
		switch worker {
		case 0:
			return errors.New("refused")
		case 1:
			<-ctx.Done()
			return ctx.Err()
		}
		return nil
	}).Execute(t.Context())
	if err != nil || !slices.Equal(results, []int{2, 2, 2, 2}) {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestASpareWorkerTakesThePlaceOfOneThatFails(t *testing.T) {
	pool := byWorker(3, func(_ context.Context, worker int) error { return map[int]error{0: errors.New("refused")}[worker] })
	pool.Jobs = 1
	if results, err := pool.Execute(t.Context()); err != nil || !slices.Equal(results, []int{1}) {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestLosingTheLastWorkerIsAnError(t *testing.T) {
	lost, calls := errors.New("lost"), 0
	pool := byWorker(1, func(context.Context, int) error {
		if calls++; calls > 2 {
			return lost
		}
		return nil
	})
	var given []int
	pool.OnResult = func(result int) { given = append(given, result) }
	if results, err := pool.Execute(t.Context()); !errors.Is(err, lost) || !slices.Equal(results, []int{0, 0, notRun, notRun}) || !slices.Equal(given, results) {
		t.Errorf("got %v, %v, %v", results, given, err)
	}
}

func TestStopStartsNoFurtherJob(t *testing.T) {
	pool := byWorker(1, nil)
	pool.Run = func(_ context.Context, _, job int) (int, bool) { return job, job == 1 }
	if results, err := pool.Execute(t.Context()); err != nil || !slices.Equal(results, []int{0, 1, notRun, notRun}) {
		t.Errorf("got %v, %v", results, err)
	}
}
