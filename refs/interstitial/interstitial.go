// Package interstitial notices a page that stands in place of the one asked for: a login, a bot challenge, a refusal or
// nothing at all. It only tells; getting past one is for a person.
package interstitial

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"tabwire/internal/phrase"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/script"
)

// Sizes of text, in characters.
const (
	bareText   = 200  // a heading and a few links
	noticeText = 700  // a message with its small print
	briefText  = 2500 // a login page with its sales talk
)

// Kind is what stands in the way. The zero value is an ordinary page.
type Kind struct {
	Login     bool
	Challenge bool
	Blocked   bool // refused, or empty
	Reason    string
}

// Found reports whether there is a wall.
func (w Kind) Found() bool { return w != Kind{} }

const signsOp script.Op[script.None, signs] = "interstitial.signs"

// signs are what the script sees in one document, or in the modal that covers it.
type signs struct {
	refs.Facts
	Ordinary bool     `json:"ordinary"` // too full to be a wall; nothing else was gathered
	Text     string   `json:"text"`
	Heading  string   `json:"heading"`
	Modal    bool     `json:"modal"`
	Password bool     `json:"password"` // it asks for an existing password
	Aside    bool     `json:"aside"`    // it does so in a header, sidebar or corner
	Besides  int      `json:"besides"`  // how much content there is besides that form
	Fields   int      `json:"fields"`   // other fields to type in
	Identity bool     `json:"identity"` // one of them is for a user's name or a one-time code
	Captcha  bool     `json:"captcha"`
	Empty    bool     `json:"empty"`
	Frames   []string `json:"frames"` // of a page that has little else
}

// Detect looks at the page, in one call for most. status is its HTTP status, or 0 if that is not known.
func Detect(ctx context.Context, page *refs.Page, status int) (wall Kind, err error) {
	err = page.Main().Descend(ctx, func(frame *refs.Frame) ([]string, error) {
		if wall.Found() {
			return nil, nil
		}
		seen, err := signsOp.Query(ctx, frame, nil)
		if err != nil {
			return nil, err
		}
		wall = seen.judge(status)
		if frame != page.Main() && wall.Blocked {
			wall = Kind{} // one empty or refused frame is no verdict on the page
		}
		return seen.Frames, nil
	})
	switch {
	case wall.Found():
	case status == http.StatusUnauthorized:
		wall = Kind{Login: true, Reason: "the server asks for credentials"}
	case status == http.StatusForbidden || status == http.StatusTooManyRequests || status == http.StatusUnavailableForLegalReasons:
		wall = Kind{Blocked: true, Reason: fmt.Sprintf("the server refuses with status %d", status)}
	}
	return wall, err
}

func (s signs) judge(status int) Kind {
	if s.Ordinary {
		return Kind{}
	}
	if reason := s.login(); reason != "" {
		if s.Captcha {
			reason += ", with a CAPTCHA"
		}
		return Kind{Login: true, Challenge: s.Captcha, Reason: reason}
	}
	if reason := s.challenge(status); reason != "" {
		return Kind{Challenge: true, Reason: reason}
	}
	if s.Empty && status < http.StatusBadRequest && !strings.HasPrefix(s.URL, "about:") {
		return Kind{Blocked: true, Reason: "the page is empty"}
	}
	for _, headline := range []string{s.Heading, s.Title, s.Text} {
		words := phrase.Of(headline)
		if len(s.Text) < 2*noticeText && s.Fields == 0 && !s.Modal && words.Words() <= 25 && (words.Is(refusalTitles) || words.Starts(refusals) || words.Has(bans)) {
			return Kind{Blocked: true, Reason: "the page says " + quote.Text(quote.Clip(headline, 80))}
		}
	}
	return Kind{}
}

func (s signs) login() string {
	text, heading := phrase.Of(s.Text), phrase.Of(s.Heading)
	path := ""
	if address, err := url.Parse(s.URL); err == nil {
		path = address.Path + " " + address.Fragment
	}
	titled := (phrase.Of(s.Title).Has(loginWords) && !s.Modal) || (heading.Has(loginWords) && (!s.Aside || s.Besides < bareText))
	addressed := phrase.Of(path).Has(loginPaths)
	demands := text.Has(loginDemands)
	if s.Password {
		signedIn := text.Has(logoutWords) && !titled
		alone := s.Besides < bareText && (!s.Aside || s.Besides < bareText/5)
		signingUp := heading.Has(signUpWords) && !heading.Has(loginWords)
		if s.Fields <= 3 && !signedIn && !signingUp && (alone || ((titled || addressed || (demands && !s.Aside)) && s.Besides < briefText)) {
			return "the page asks for a password"
		}
		return ""
	}
	switch {
	case len(s.Text) > noticeText || s.Fields > 2 || text.Has(logoutWords):
	case (titled || addressed) && s.Identity:
		return "the page asks who you are"
	case demands, titled && text.Has(singleSignOn):
		return "the page asks you to log in"
	}
	return ""
}

func (s signs) challenge(status int) string {
	headlined := phrase.Of(s.Title).Is(challengeTitles) || phrase.Of(s.Title+" . "+s.Heading).Has(challengeWords)
	room := noticeText / 2
	if headlined || s.Captcha || status >= http.StatusBadRequest {
		room = 2 * noticeText
	}
	switch {
	case len(s.Text) > room || s.Fields > 1:
		// A CAPTCHA under a contact form guards the form, not the page.
	case s.Captcha && s.Fields == 0 && len(s.Text) < noticeText:
		return "the page shows a CAPTCHA"
	case (headlined || phrase.Of(s.Text).Has(challengeWords)) && (s.Fields == 0 || !s.Identity):
		return "the page checks for a human"
	}
	return ""
}
