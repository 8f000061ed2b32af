// Package traffic records a tab's requests, masks their credentials, and writes them as a HAR.
package traffic

import (
	"net/http"
	"strings"
	"time"
)

// Exchange is one request and its answer. Each step of a redirect is one.
type Exchange struct {
	// Method is empty where the page's own record does not have it.
	Method string `json:"method"`
	URL    string `json:"url"`
	// Type is document, xhr, fetch, script, image and so on.
	Type     string `json:"type"`
	Status   int    `json:"status"`
	MIME     string `json:"mime,omitempty"`
	Error    string `json:"error,omitempty"`
	Pending  bool   `json:"pending,omitempty"`
	Size     int64  `json:"size"` // as it came over the network
	Duration int64  `json:"duration_ms"`

	RequestHeader  http.Header `json:"-"`
	ResponseHeader http.Header `json:"-"`
	RequestBody    string      `json:"request_body,omitempty"`
	ResponseBody   string      `json:"response_body,omitempty"`
	// Binary says that ResponseBody is in base64.
	Binary bool `json:"binary,omitempty"`
	// BodyMissing is why a body that was asked for is not there.
	BodyMissing string `json:"body_missing,omitempty"`
	// Messages are the latest of a WebSocket or an event stream, and MessagesDropped counts those before them.
	Messages        []Message `json:"messages,omitempty"`
	MessagesDropped int       `json:"messages_dropped,omitempty"`
	// MessagesMissing is why a stream's messages could not be read.
	MessagesMissing string `json:"messages_missing,omitempty"`
	// Earlier marks a WebSocket or a stream that was open when the recording began. Its URL may be unknown.
	Earlier bool `json:"opened_earlier,omitempty"`

	started    time.Time
	protocol   string
	statusText string
	wait       time.Duration // until the headers came
	total      time.Duration
}

// IsAsset tells what a page is made of from the pages and data that it asks for.
func (e *Exchange) IsAsset() bool { return isAsset(e.Type) }

func isAsset(kind string) bool {
	switch strings.ToLower(kind) {
	case "script", "stylesheet", "image", "font", "media", "manifest", "texttrack", "other":
		return true
	}
	return false
}
