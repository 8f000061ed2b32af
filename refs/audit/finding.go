// Package audit lists what is wrong with a page, and what it could not check.
package audit

import (
	"strings"

	"tabwire/cdp/issues"
	"tabwire/cdp/stack"
	"tabwire/internal/credential"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/refs/view"
)

// The kinds of finding, besides those of package issues.
const (
	Exception      = "exception"
	FailedRequest  = "failed_request"
	ConsoleError   = "console_error"
	BrokenImage    = "broken_image"
	Overlap        = "overlap"
	Overflow       = "overflow"
	LongTask       = "long_task"
	LayoutShift    = "layout_shift"
	SlowLoad       = "slow_load"
	UnnamedControl = "unnamed_control"
	MissingAlt     = "missing_alt"
	LowContrast    = "low_contrast"
)

// Kinds are all that there are, the worst first.
func Kinds() []string {
	return []string{
		Exception, FailedRequest, issues.CORS, issues.CSP, issues.MixedContent, issues.Cookie, ConsoleError, BrokenImage,
		Overlap, Overflow, LongTask, LayoutShift, SlowLoad, UnnamedControl, MissingAlt, LowContrast,
	}
}

// Finding is one thing to mend.
type Finding struct {
	Kind string   `json:"kind"`
	Ref  view.Ref `json:"ref,omitempty"`
	// Message is one line. What the page wrote is quoted in it.
	Message string `json:"message"`
	Fix     string `json:"fix"`
	// Count is how often it happened, or how many elements have it. Alike are the first of those others.
	Count int         `json:"count"`
	Alike []view.Ref  `json:"alike,omitempty"`
	URL   string      `json:"url,omitempty"`
	Stack stack.Stack `json:"stack,omitempty"`
}

// key is the same for findings that say the same of the same place.
func (f Finding) key() string { return f.Kind + f.Message + strings.Join(f.Stack.Lines(1), "") }

// Element is one that a finding names.
type Element struct {
	Ref view.Ref `json:"ref"`
	// Markup is its tag with its id or first classes, to search the source for.
	Markup string `json:"markup"`
	Text   string `json:"text,omitempty"`
}

func (e Element) String() string {
	markup := quote.Line(e.Markup)
	if strings.ContainsAny(markup, ` "`) {
		markup = quote.Text(e.Markup)
	}
	if e.Text == "" {
		return e.Ref.String() + " " + markup
	}
	return e.Ref.String() + " " + markup + " " + quote.Text(e.Text)
}

func shownURL(address string) string { return quote.Line(quote.Clip(secret.MaskURL(address), 150)) }

// shownMessage quotes what a page logged, which often has a URL or a server's answer in it.
func shownMessage(text string) string {
	return quote.Text(quote.Clip(credential.MaskMessage(text), 200))
}
