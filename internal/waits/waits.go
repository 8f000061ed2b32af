// Package waits has the times of the one policy that says when a page is done. Each is a bound, never a sleep.
package waits

import "time"

const (
	// Request is how long an action's requests may take before the report says "still loading".
	Request = 5 * time.Second
	// Document is the same for the parsing of a new document.
	Document = 10 * time.Second
)

// PageTimes are those of the in-page script, in milliseconds.
type PageTimes struct {
	// Slice is how long one call waits, before Go looks at the network and the deadline again.
	Slice int `json:"slice"`
	// Load is for scripts that start on the load event, which a slow image can hold up for ever.
	Load int `json:"load"`
	// Timeout is the longest that is waited for. Debounces are shorter, and what hides a toast is longer.
	Timeout int `json:"timeout"`
	// Placeholder takes the place of Load and Timeout while the page shows nothing yet, or a spinner.
	Placeholder int `json:"placeholder"`
	// Changes is how long the page may keep changing. One that goes on for longer never stops, and gets Restless from then on.
	Changes  int `json:"changes"`
	Restless int `json:"restless"`
	// Animation is for one that brings content in or out.
	Animation int `json:"animation"`
}

// InPage returns the script's times.
func InPage() PageTimes {
	return PageTimes{Slice: 200, Load: 250, Timeout: 600, Placeholder: 3000, Changes: 700, Restless: 40, Animation: 1000}
}
