// Package report is what a command says of its tab: the effects of an action, where the tab is, and what its page
// shows. Report has that as data, and Builder words it.
package report

import (
	"tabwire/cdp"
	"tabwire/cdp/inflight"
	"tabwire/cdp/stack"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/refs/view"
	"tabwire/session"
)

// Report adds its keys to the data of the JSON output. Each part is nil or zero unless the command saw it.
type Report struct {
	Element *view.Control `json:"element,omitempty"`
	// Status is that of the page that the action led to.
	Status          int                      `json:"status,omitempty"`
	Navigated       bool                     `json:"navigated,omitempty"`
	Dialogs         []tab.Dialog             `json:"dialogs,omitempty"`
	NewTabs         []cdp.Target             `json:"new_tabs,omitempty"`
	Downloads       []string                 `json:"downloads,omitempty"`
	FailedRequests  []inflight.FailedRequest `json:"failed_requests,omitempty"`
	CancelledWrites []string                 `json:"cancelled_writes,omitempty"`
	// BlockedRequests are the sites outside the allowed domains that the page asked for.
	BlockedRequests []string         `json:"blocked_requests,omitempty"`
	Exceptions      []string         `json:"exceptions,omitempty"`
	Stacks          []stack.Stack    `json:"stacks,omitempty"` // of each exception
	StillLoading    []string         `json:"still_loading,omitempty"`
	StillChanging   bool             `json:"still_changing,omitempty"`
	FileChooser     bool             `json:"file_chooser,omitempty"`
	FilePicker      bool             `json:"file_picker,omitempty"`
	PrintDialog     bool             `json:"print,omitempty"`
	ShowsPDF        bool             `json:"pdf,omitempty"`
	Permissions     []string         `json:"permissions,omitempty"`
	TabClosed       bool             `json:"tab_closed,omitempty"`
	Recovered       session.Recovery `json:"recovered,omitempty"`
	ViewError       *fault.Error     `json:"view_error,omitempty"`

	*Location
	*View
	*Interstitial
}

// Location is where a tab is.
type Location struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// Heading is the line that says so.
func (l Location) Heading() string { return view.Heading(l.Title, l.URL) }

// View is what a page shows, or what changed in it.
type View struct {
	Text     string         `json:"view"`
	Elements []view.Control `json:"elements"`
	Modal    bool           `json:"modal,omitempty"`
	Omitted  view.Omitted   `json:"omitted,omitzero"`
	// Changed is nil unless the view follows an action, and it is known whether that changed the page.
	Changed *bool `json:"changed,omitempty"`
	// Empty says that it follows an action, and has no lines.
	Empty bool `json:"-"`
}

// Interstitial says whether a navigation ended at a page that stands in place of the one asked for.
type Interstitial struct {
	Login     bool   `json:"auth_wall"`
	Challenge bool   `json:"challenge"`
	Blocked   bool   `json:"blocked"`
	Reason    string `json:"wall,omitempty"`
	Hint      string `json:"hint,omitempty"`
}

// At is a report of where a tab is.
func At(info cdp.Target) Report { return Report{Location: &Location{URL: info.URL, Title: info.Title}} }

// SetView adds a view, which is printed as text.
func (r *Report) SetView(seen *view.View, text string) {
	r.Location = &Location{URL: seen.URL, Title: seen.Title}
	r.View = &View{Text: text, Elements: seen.Elements(), Modal: seen.Modal, Omitted: seen.Omitted}
}

// Unchanged reports whether the page was looked at after an action, and no line of it differs.
func (r Report) Unchanged() bool { return r.View != nil && r.Empty }

// NeedsPerson reports whether a navigation ended at something that only a login or a person gets past.
func (r Report) NeedsPerson() bool { return r.Interstitial != nil && (r.Login || r.Challenge) }
