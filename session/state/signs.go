package state

import (
	"context"
	"net/url"
	"regexp"
	"sync"

	"tabwire/cdp/tab"
	"tabwire/internal/origin"
)

// Signs are what a page shows of whether its visitor is logged in. None proves anything alone, since an article can
// link to another site's login. A change in them does.
type Signs struct {
	URL     string `json:"url,omitempty"`
	Loading bool   `json:"loading,omitempty"`
	// Wall says that a login form or a bot challenge stands in the page's place. ReadSigns leaves it to the caller.
	Wall bool `json:"wall,omitempty"`
	// SignIn says that it offers to log in, or says that nobody is.
	SignIn bool `json:"sign_in,omitempty"`
	// SecondStep says that it waits for a code, or for an approval on another device.
	SecondStep bool `json:"second_step,omitempty"`
	// Refused says that it has a notice of a failure, and no way to log out.
	Refused bool `json:"refused,omitempty"`
	// SignOut says that it has a way to log out, if only in a closed menu.
	SignOut bool `json:"sign_out,omitempty"`
}

// ReadSigns looks at the tab's page.
func ReadSigns(ctx context.Context, open *tab.Tab) (signs Signs, err error) {
	err = run(ctx, open, "signs", nil, &signs)
	return signs, err
}

var loginPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^a-z])(log[-_]?[io]n|sign[-_]?in|sso|o?auth2?|authorize|2fa|mfa|t?otp|two[-_]?factor|challenge|verify)($|[^a-z])`)
})

// MidLogin reports whether the page looks like a step of logging in.
func (s Signs) MidLogin() bool { return s.Wall || s.SecondStep || (!s.SignOut && s.AtLoginAddress()) }

// AtLoginAddress reports whether the URL alone looks like that of such a step.
func (s Signs) AtLoginAddress() bool {
	address, err := url.Parse(s.URL)
	return err == nil && loginPath().MatchString(address.Path+"#"+address.Fragment)
}

// Unfinished says how the page shows that an attempt to log in has not worked, or returns "".
// Without sure, the page may only be slow to draw.
func (s Signs) Unfinished() (how string, sure bool) {
	switch {
	case s.SecondStep:
		return "asks for a second factor", true
	case s.Refused:
		return "says that it was refused", true
	case s.Wall:
		return "asks for a login", false
	case s.SignIn:
		return "offers to log in", false
	}
	return "", true
}

// LostSince says how the page shows that a login has ended which it once showed as before, or returns "".
// Without sure, the page may only be slow to draw.
func (s Signs) LostSince(before Signs) (how string, sure bool) {
	switch {
	case s.Wall && !before.Wall && (before.URL != "" || !s.SignOut):
		return "asks for a login", true
	case s.SecondStep && !before.SecondStep && before.URL != "":
		return "asks for a second factor", true
	case s.SignIn && !before.SignIn:
		return "offers to log in", true
	case s.SignOut:
		return "", true
	case s.AtLoginAddress() && !before.AtLoginAddress():
		return "leads to a login page", false
	case before.URL != "" && origin.Of(s.URL) != origin.Of(before.URL):
		return "leads to another site", false
	case before.SignOut:
		return "no longer offers to log out", false
	}
	return "", true
}
