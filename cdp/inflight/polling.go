package inflight

import (
	"math"
	"strconv"
	"strings"

	"tabwire/internal/waits"
)

// A list is often read before a change and again after it, so only a third time can be polling.
const pollingFrom = 3

// repeats finds polls: reads that ask the same question again and again, each after a pause. A write is never one,
// nor is a read of another page or item, or one that each input brings anew.
type repeats map[string]repeat

type repeat struct {
	count int
	open  int
	// When the last one began, and when one last ended, in the browser's seconds.
	began, ended float64
}

// isPoll is told how many input events the action has sent. Each beyond those of one click or key may bring a read of its own.
func (r repeats) isPoll(question string, at float64, inputs int) bool {
	const eventsOfOnePress = 2
	if question == "" {
		return false
	}
	earlier := r[question]
	r[question] = repeat{earlier.count + 1, earlier.open + 1, at, earlier.ended}
	// One that does not wait for the last answer follows a timer, however soon after an older answer it comes.
	since := earlier.began
	if earlier.open == 0 {
		since = max(since, earlier.ended)
	}
	return earlier.count+1 >= pollingFrom+max(inputs-eventsOfOnePress, 0) && at-since >= waits.PollPause.Seconds()
}

func (r repeats) end(question string, at float64) {
	if earlier, known := r[question]; known {
		earlier.open, earlier.ended = max(earlier.open-1, 0), max(earlier.ended, at)
		r[question] = earlier
	}
}

// withoutCacheBusters drops the numbers that are the time of day, in seconds or milliseconds, or from Math.random.
func withoutCacheBusters(text string, unixSeconds float64) string {
	const (
		shortest = 10
		// jQuery counts up from the time at which the page loaded.
		day = 24 * 60 * 60
	)
	var kept strings.Builder
	for text != "" {
		rest := strings.TrimLeft(text, "0123456789.")
		if len(rest) == len(text) {
			rest = text[1:]
		}
		run := text[:len(text)-len(rest)]
		if text = rest; len(run) >= shortest {
			value, err := strconv.ParseFloat(run, 64)
			if err == nil && (strings.HasPrefix(run, "0.") || math.Abs(value-unixSeconds) < day || math.Abs(value/1000-unixSeconds) < day) {
				continue
			}
		}
		kept.WriteString(run)
	}
	return kept.String()
}
