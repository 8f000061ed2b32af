package secret

import (
	"slices"
	"strings"
	"sync"

	"tabwire/internal/credential"
)

// Mask stands where a secret was.
const Mask = credential.Mask

// Redactor masks the values that it was given, however they are encoded. A short one is masked only where something
// says that it is the secret: see short.go.
// The zero value is ready, costs nothing while empty, and is safe for concurrent use.
type Redactor struct {
	mu      sync.RWMutex
	secrets []*knownSecret
	inSight map[string][]string // the values that each tab's page was given
}

// span is the bytes from start up to end.
type span struct{ start, end int }

// Add makes value a secret from now on. This process has it in hand, so any of its output may hold it.
func (r *Redactor) Add(value string) { r.add(value, true) }

// AddEarlier is Add for a secret that only an earlier process had in hand.
func (r *Redactor) AddEarlier(value string) { r.add(value, false) }

func (r *Redactor) add(value string, inHand bool) {
	// Pages and views trim text, so the rest must be found without its margins.
	if value = strings.TrimSpace(value); value == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	at := slices.IndexFunc(r.secrets, func(known *knownSecret) bool { return known.value == value })
	if at < 0 {
		at, r.secrets = len(r.secrets), append(r.secrets, newKnownSecret(value))
	}
	r.secrets[at].inHand = r.secrets[at].inHand || inHand
}

// SetInSight says which secrets were given to the page that a tab now shows. From then on, a short one of these is
// looked out for only while some tab is on such a page, or once it has been seen there.
func (r *Redactor) SetInSight(tabID string, values []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.inSight == nil {
		r.inSight = map[string][]string{}
	}
	r.inSight[tabID] = nil
	for _, known := range r.secrets {
		if slices.ContainsFunc(values, func(value string) bool { return strings.TrimSpace(value) == known.value }) {
			known.inHand, r.inSight[tabID] = false, append(r.inSight[tabID], known.value)
		}
	}
}

// Empty reports whether there is nothing to mask.
func (r *Redactor) Empty() bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return len(r.secrets) == 0
}

// Changed reports whether any text so far held one of the secrets.
func (r *Redactor) Changed() bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.ContainsFunc(r.secrets, func(known *knownSecret) bool { return known.found.Load() })
}

// Long returns a redactor of only those secrets that cannot occur by chance.
func (r *Redactor) Long() *Redactor {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return &Redactor{secrets: slices.DeleteFunc(slices.Clone(r.secrets), func(known *knownSecret) bool { return known.short })}
}

// Within lists the values that occur in text, however they are escaped. It does not look into base64.
func (r *Redactor) Within(text string) (values []string) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, known := range r.secrets {
		if known.plain.find(text) != nil {
			values = append(values, known.value)
		}
	}
	return values
}

// Redact replaces every secret in text with Mask. A JSON document, or one on each line, stays valid.
func (r *Redactor) Redact(text string) string {
	found := r.Find(text, InOutput)
	if len(found) == 0 {
		return text
	}
	if isJSON(text) && !r.spansTokens(text) {
		return string(r.RedactJSON([]byte(text)))
	}
	return masked(text, found)
}

// RedactMessage is Redact for an error's words, which are nobody's data and may quote any variable.
func (r *Redactor) RedactMessage(text string) string { return masked(text, r.Find(text, inMessage)) }

// Find returns the places of the secrets in text, in order.
func (r *Redactor) Find(text string, scope Scope) []credential.Match { return r.find(text, scope, "") }

// find takes the key under which the text stands, if any.
func (r *Redactor) find(text string, scope Scope, key string) (found []credential.Match) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, known := range r.secrets {
		for _, at := range r.places(known, text, scope, key) {
			known.found.Store(true)
			found = append(found, credential.Match{Start: at.start, End: at.end})
		}
	}
	return credential.Merge(found)
}

func (r *Redactor) places(known *knownSecret, text string, scope Scope, key string) []span {
	places := known.plain.find(text)
	if known.short {
		places = slices.DeleteFunc(places, func(at span) bool { return !r.isTheSecret(known, scope, key, text[:at.start], text[at.end:]) })
	} else {
		places = append(places, known.plain.findClipped(text)...)
	}
	for _, each := range known.converted {
		places = append(append(places, each.find(text)...), each.findClipped(text)...)
	}
	return places
}
