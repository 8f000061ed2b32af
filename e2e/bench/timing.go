package main

import (
	"slices"
	"time"
)

const (
	warmUps    = 1
	fewestRuns = 3
	// A slow comparison stops after this long, so that the whole benchmark takes minutes.
	timePerComparison = 2 * time.Second
)

// race runs the jobs in turn, round after round, and returns each one's median in milliseconds.
func (b *bench) race(jobs ...func()) []float64 {
	return b.raceFor(fewestRuns, jobs...)
}

// raceFor is race with at least this many rounds, however long they take.
func (b *bench) raceFor(rounds int, jobs ...func()) []float64 {
	samples := make([][]float64, len(jobs))
	began := time.Now()
	for round := -warmUps; round < b.runs && (round < rounds || time.Since(began) < timePerComparison); round++ {
		for i, job := range jobs {
			// What a browser still does after one job must not be charged to the next.
			time.Sleep(20 * time.Millisecond)
			started := time.Now()
			if job(); round >= 0 {
				samples[i] = append(samples[i], float64(time.Since(started))/float64(time.Millisecond))
			}
		}
	}
	medians := make([]float64, len(jobs))
	for i, times := range samples {
		slices.Sort(times)
		medians[i] = (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	}
	return medians
}
