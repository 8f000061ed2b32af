package inflight

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"tabwire/internal/waits"
)

const maxSlowKept = 20

// SlowKey is where a Store has the requests that outlasted a wait.
const SlowKey = "slow"

// Store keeps short texts about a tab from one command to the next.
type Store interface {
	// Read returns "" if there is none.
	Read(key string) string
	// Write replaces a text. An empty one removes it.
	Write(key, text string) error
}

// NoStore keeps nothing.
type NoStore struct{}

func (NoStore) Read(string) string         { return "" }
func (NoStore) Write(string, string) error { return nil }

// slowRequests remembers what outlasted a wait, so that a long poll does not cost every command its bound.
// One that a page made as it loaded is known on every page, and a read that followed input only in its document.
// A write that follows input is always worth waiting for.
type slowRequests struct {
	store  Store
	loaded bool
	known  []string // digests, the latest first: an address may hold a token
	ended  []string // those known that have ended after all
}

func (s *slowRequests) keys() []string {
	if !s.loaded {
		s.known, s.loaded = strings.Fields(s.store.Read(SlowKey)), true
	}
	return s.known
}

func (s *slowRequests) has(r *request) bool {
	if r.shape == "" || (r.writes() && !r.onLoad) || len(s.keys()) == 0 {
		return false
	}
	return slices.Contains(s.known, digest(r.shape)) || slices.Contains(s.known, digest(r.shape+r.document))
}

func (s *slowRequests) markEnded(r *request) {
	if s.has(r) {
		s.ended = append(s.ended, digest(r.shape), digest(r.shape+r.document))
	}
}

// save learns from the requests that are still open, and forgets those that ended with no successor.
func (s *slowRequests) save(open map[string]*request, now time.Time) {
	var learned []string
	for _, r := range open {
		switch {
		case r.shape == "" || !r.unfinished(now) || (r.writes() && !r.onLoad):
		case s.has(r):
			s.ended = slices.DeleteFunc(s.ended, func(key string) bool { return key == digest(r.shape) || key == digest(r.shape+r.document) })
		case now.Sub(r.started) < waits.LongPoll:
		case r.onLoad:
			learned = append(learned, digest(r.shape))
		default:
			learned = append(learned, digest(r.shape+r.document))
		}
	}
	if len(learned)+len(s.ended) == 0 {
		return
	}
	s.known = slices.DeleteFunc(append(learned, s.keys()...), func(key string) bool { return slices.Contains(s.ended, key) })
	// Without the entry, the next command only waits longer.
	_ = s.store.Write(SlowKey, strings.Join(s.known[:min(len(s.known), maxSlowKept)], " "))
}

// shapeOf leaves out what changes from one long poll to the next: ids, counters and the values of parameters.
func shapeOf(r *request, body string) string {
	address, err := url.Parse(r.url)
	if err != nil {
		return ""
	}
	words := strings.FieldsFunc(address.Path+" "+body, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = slices.DeleteFunc(words, func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) })
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(address.Query())), func(name string) bool { return strings.ContainsFunc(name, unicode.IsDigit) })
	return strings.Join(slices.Concat([]string{r.method, address.Host}, words, names), " ")
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
