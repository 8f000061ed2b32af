// Package waits has the times of the one policy that says when a page is done. Each is a bound, never a sleep.
package waits

import "time"

const (
	// Element is how long one gets to become ready, unless --timeout says otherwise.
	Element = 5 * time.Second
	// Request is how long an action's requests may take before the report says "still loading".
	Request = 5 * time.Second
	// Document is the same for the parsing of a new document.
	Document = 10 * time.Second
	// LateRows is how long a list that loads on a timer, and shows no sign of it, gets before it counts as ended.
	LateRows = 1500 * time.Millisecond
	// Scan is how long a list that draws only what is in sight may be scrolled through, unless --timeout says otherwise.
	Scan = 90 * time.Second
	// Assets is how much longer pictures and fonts get, where they are listed. An action does not wait for them.
	Assets = time.Second
	// FrameAnswer is for a call to one of many frames: a stuck advert must not hold up the page around it.
	FrameAnswer = 1500 * time.Millisecond
	// Routing is for the browser to learn where a page's cross-site frames lie, which takes it a picture or two.
	Routing = 3 * time.Second
	// ConnectionCheck is how long a wait for events goes without a look at its connection, which sends none when it breaks.
	ConnectionCheck = 100 * time.Millisecond
)

// The times of navigations and new tabs.
const (
	// NavigationStart is for one that a page asked for. It may never start: a mailto: link, or one that a script intercepts.
	NavigationStart = 500 * time.Millisecond
	// FrameLoad is short, as frames are mostly adverts and widgets, which a page is usable without.
	FrameLoad = time.Second
	// NewTab is from a page's announcement until the browser makes the tab, or its popup blocker declines to.
	NewTab = 500 * time.Millisecond
	// NewTabURL is until it is listed with its URL, which -m needs. For a script's tab that is when its server answers.
	// Under an allow list it is also for the tab's redirects, which can be stopped only while the command lasts.
	NewTabURL = 5 * time.Second
	// GuardedNewTab takes the place of NewTab under an allow list. A blank tab gets it again, as a script may send it on.
	GuardedNewTab = time.Second
)

// The times of requests that may never end.
const (
	// StreamIdle is the silence after which a stream may stay silent.
	StreamIdle = time.Second
	// UnreadBody is for an uncacheable response, which the browser never finishes if the page does not read its body.
	UnreadBody = 150 * time.Millisecond
	// Background is what a request that is expected to stay open gets, to bring its first news.
	Background = 300 * time.Millisecond
	// LongPoll is the age from which a request that is open at the end of a wait is taken for one.
	LongPoll = 1500 * time.Millisecond
	// PollPause is the shortest timer of a poll. Work goes on as soon as it has its answer.
	PollPause = 20 * time.Millisecond
	// Message is for the answer to one over a WebSocket. It need not have any, so this is much less than Request.
	Message = 500 * time.Millisecond
	// NextMessage is for the next part of that answer.
	NextMessage = 250 * time.Millisecond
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

// TerminalTimes are those for a terminal's answer to a key, in milliseconds.
type TerminalTimes struct {
	// FirstAnswer is for any at all, and Echo for more of it.
	FirstAnswer int `json:"firstAnswer"`
	Echo        int `json:"echo"`
	// Output takes the place of Echo after Enter, and Command is for the prompt to come back.
	Output  int `json:"output"`
	Command int `json:"command"`
}

// InTerminal returns a terminal's times.
func InTerminal() TerminalTimes {
	return TerminalTimes{FirstAnswer: 600, Echo: 30, Output: 200, Command: 4000}
}

// InPage returns the script's times.
func InPage() PageTimes {
	return PageTimes{Slice: 200, Load: 250, Timeout: 600, Placeholder: 3000, Changes: 700, Restless: 40, Animation: 1000}
}
