package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Mask stands where a secret was. It needs no escaping in JSON, HTML, a URL or a quoted string.
const Mask = "***"

// Redactor masks the values that it was given, however they are encoded.
// The zero value is ready, costs nothing while empty, and is safe for concurrent use.
type Redactor struct {
	mu       sync.RWMutex
	values   []string
	patterns []pattern
}

// span is the bytes from start up to end.
type span struct{ start, end int }

// Add makes value a secret from now on.
func (r *Redactor) Add(value string) {
	// Pages and views trim text, so the rest must be found without its margins.
	value = strings.TrimSpace(value)
	r.mu.Lock()
	defer r.mu.Unlock()
	if value != "" && !slices.Contains(r.values, value) {
		r.values = append(r.values, value)
		r.patterns = append(r.patterns, patternsOf(value)...)
	}
}

// Empty reports whether there is nothing to mask.
func (r *Redactor) Empty() bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return len(r.values) == 0
}

// Within lists the values that occur in text, however they are escaped. It does not look into base64.
func (r *Redactor) Within(text string) (values []string) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, value := range r.values {
		if newPattern(value).find(text) != nil {
			values = append(values, value)
		}
	}
	return values
}

// Redact replaces every secret in text with Mask. For a JSON document use RedactJSON, which keeps it valid.
func (r *Redactor) Redact(text string) string {
	found := r.find(text)
	if len(found) == 0 {
		return text
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, at := range found {
		if at.start >= done {
			out.WriteString(text[done:at.start])
			out.WriteString(Mask)
		}
		done = max(done, at.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

func (r *Redactor) find(text string) (found []span) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, each := range r.patterns {
		found = append(append(found, each.find(text)...), each.findClipped(text)...)
	}
	return found
}
