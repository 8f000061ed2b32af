package login

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"tabwire/internal/lexicon"
	"tabwire/internal/origin"
)

// Signs are what a page shows of whether its visitor is logged in. A saved login keeps those of its check page.
type Signs struct {
	URL     string `json:"url,omitempty"`
	Loading bool   `json:"loading,omitempty"`
	// Wall says that a login form or a bot challenge stands in the page's place. Sight.Signs leaves it to the caller.
	Wall bool `json:"wall,omitempty"`
	// SignIn says that it offers to log in, or says that nobody is.
	SignIn bool `json:"sign_in,omitempty"`
	// SecondStep says that it waits for a code, or for an approval on another device.
	SecondStep bool `json:"second_step,omitempty"`
	// Refused says that it has a notice of a failure, and no way to log out.
	Refused bool `json:"refused,omitempty"`
	// SignOut says that it has a way to log out, if only in a closed menu, or says who is logged in.
	SignOut bool `json:"sign_out,omitempty"`
}

// Signs reads the page.
func (s Sight) Signs() Signs {
	const shortPage, longestNotice = 500, 300
	text, isShort := lexicon.Of(s.Text), s.Length() < shortPage
	signs := Signs{URL: s.URL, Loading: s.Loading, SignOut: s.offers(s.logsOut, false) || (text.Has(lexicon.LoggedInAs) && !text.Has(lexicon.LoggedOut))}
	notices := append([]string{s.Heading}, s.Notices...)
	notes := func(intent lexicon.Intent) bool {
		return slices.ContainsFunc(notices, func(notice string) bool { return lexicon.Of(notice).Has(intent) })
	}
	logsIn := func(c Control) bool { return c.logsIn(signs.SignOut) }
	invites := s.offers(logsIn, true) || (isShort && text.Has(lexicon.LoggedOut, lexicon.LoginDemand)) || (s.passwordField() != nil && !signs.SignOut)
	// A page whose session has ended may keep the header that it was drawn with.
	signs.SignIn = notes(lexicon.LoggedOut) || (invites && !s.offers(s.logsOut, true))
	signs.Refused = !signs.SignOut && (notes(lexicon.Failure) || (s.Length() < longestNotice && text.Has(lexicon.Failure)))

	code, declared := s.codeField()
	isBrief := s.Length() < 2*shortPage
	speaksOfCode := text.Has(lexicon.SecondFactor) || pathWords(s.URL).Has(lexicon.SecondFactorPath)
	// A page that asks for a code may offer to log out instead. One that asks for the password is at the first step,
	// though it may speak of the second: "Remember this device".
	awaitsApproval := !signs.SignOut && s.passwordField() == nil
	signs.SecondStep = (declared && (isBrief || !signs.SignOut)) || (isBrief && speaksOfCode && (code != nil || awaitsApproval)) ||
		(isBrief && code != nil && code.Name == "code" && !signs.SignOut)
	return signs
}

func (s Sight) offers(kind func(Control) bool, shown bool) bool {
	return slices.ContainsFunc(s.Controls, func(c Control) bool { return (c.Shown || !shown) && kind(c) })
}

// logsOut wants the whole name, since many languages have one word for this and for leaving anything else.
func (s Sight) logsOut(c Control) bool {
	address, err := url.Parse(c.URL)
	if err != nil || c.isAboutMail() {
		return false
	}
	bare, _, _ := strings.Cut(c.Name, "(")
	if name := lexicon.Of(bare); name.Is(lexicon.LogOut) || (name.Starts(lexicon.LogoutPath) && name.Words() <= 6) {
		return true
	}
	last := path.Base(address.Path)
	return origin.Of(c.URL) == origin.Of(s.URL) && c.URL != s.URL && lexicon.OfMarkup(strings.TrimSuffix(last, path.Ext(last))).Is(lexicon.LogoutPath)
}

// logsIn allows a word or two more, as in "Log in again". With whole it does not: "Login history" is for those who are.
func (c Control) logsIn(whole bool) bool {
	name := lexicon.Of(c.Name)
	if !name.Has(lexicon.LogIn) || name.Has(lexicon.LogOut) || c.isAboutMail() {
		return false
	}
	more := name.Without(lexicon.LogIn, lexicon.SignUp).Words()
	return more == 0 || (!whole && (more <= 2 || name.Has(lexicon.SingleSignOn)))
}

func (c Control) isAboutMail() bool {
	return lexicon.OfMarkup(c.Name + " " + c.URL).Has(lexicon.MailingList)
}

// MidLogin reports whether the page looks like a step of logging in.
func (s Signs) MidLogin() bool {
	return s.Wall || s.SecondStep || (!s.SignOut && IsLoginAddress(s.URL))
}
