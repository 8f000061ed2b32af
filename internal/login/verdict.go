package login

import "tabwire/internal/origin"

// Answer is whether a visitor is logged in.
type Answer int

// The answers. Unknown is never taken for Yes.
const (
	Unknown Answer = iota
	Yes
	No
)

// Verdict is an answer and its ground.
type Verdict struct {
	Answer Answer
	// How completes "the page …".
	How string
	// Final says that the answer holds even if the page is slow to draw.
	Final bool
}

var (
	loggedIn = Verdict{Yes, "offers to log out", true}
	noSign   = Verdict{Unknown, "shows no sign of whether anyone is logged in", false}
)

// Verdict judges a page by itself.
func (s Signs) Verdict() Verdict {
	switch {
	case s.SecondStep:
		return Verdict{No, "asks for a second factor", true}
	case s.Refused:
		return Verdict{No, "says that it was refused", true}
	case s.Wall:
		return Verdict{No, "asks for a login", false}
	case s.SignIn:
		return Verdict{No, "offers to log in", false}
	case s.SignOut:
		return loggedIn
	}
	return noSign
}

// Since judges a page against its signs while a login worked, which are the zero value if they were not seen. What it
// showed then too says nothing: an article can link to another site's login.
func (s Signs) Since(before Signs) Verdict {
	switch seen := before.URL != ""; {
	case s.Wall && !before.Wall && (seen || !s.SignOut):
		return Verdict{No, "asks for a login", true}
	case s.SecondStep && !before.SecondStep && seen:
		return Verdict{No, "asks for a second factor", true}
	case s.SignIn && !before.SignIn:
		return Verdict{No, "offers to log in", true}
	case s.SignOut:
		return loggedIn
	case IsLoginAddress(s.URL) && !IsLoginAddress(before.URL):
		return Verdict{No, "leads to a login page", false}
	case seen && origin.Of(s.URL) != origin.Of(before.URL):
		return Verdict{No, "leads to another site", false}
	case before.SignOut:
		return Verdict{No, "no longer offers to log out", false}
	}
	return noSign
}
