package interstitial

import (
	"net/http"
	"strings"
	"unicode/utf8"

	"tabwire/internal/lexicon"
	"tabwire/internal/login"
	"tabwire/internal/quote"
	"tabwire/refs"
)

// No challenge or refusal has more text than this.
const longestNotice = 2 * login.NoticeText

// glance is empty for a page that is too full to be a wall.
type glance struct {
	refs.Facts
	Text string `json:"text"`
	// Suspect says that it has a password field, a frame, something like a CAPTCHA, or no text.
	Suspect bool `json:"suspect"`
}

// mayBeWall holds for each page in which judge finds one.
func (g glance) mayBeWall() bool {
	if g.Suspect || g.Text == "" || utf8.RuneCountInString(g.Text) > longestNotice {
		return g.Suspect
	}
	words := lexicon.Of(g.Title + " . " + g.Text)
	return login.MayBeWall(g.URL, words) || words.Has(lexicon.OneMoment, lexicon.HumanCheck, lexicon.Forbidden, lexicon.Blocked, lexicon.Banned)
}

// isMostlyFrames reports whether a wall in one of a document's frames is the document's own.
func isMostlyFrames(seen login.Sight) bool { return seen.Length() < 300 }

// judge takes one empty or refused frame for no verdict on the page.
func judge(seen login.Sight, status int, isTop bool) Kind {
	if reason := seen.Wall(); reason != "" {
		if seen.Captcha {
			reason += ", with a CAPTCHA"
		}
		return Kind{Login: true, Challenge: seen.Captcha, Reason: reason}
	}
	if reason := challenge(seen, status); reason != "" {
		return Kind{Challenge: true, Reason: reason}
	}
	if reason := refusal(seen, status); reason != "" && isTop {
		return Kind{Blocked: true, Reason: reason}
	}
	return Kind{}
}

func challenge(seen login.Sight, status int) string {
	headlined := lexicon.Of(seen.Title).Is(lexicon.OneMoment) || lexicon.Of(seen.Title+" . "+seen.Heading).Has(lexicon.HumanCheck)
	room, fields := login.NoticeText/2, seen.OtherFields()
	if headlined || seen.Captcha || status >= http.StatusBadRequest {
		room = longestNotice
	}
	switch {
	case seen.Length() > room || fields > 1:
		// A CAPTCHA under a contact form guards the form, not the page.
	case seen.Captcha && fields == 0 && seen.Length() < login.NoticeText:
		return "the page shows a CAPTCHA"
	case (headlined || lexicon.Of(seen.Text).Has(lexicon.HumanCheck)) && !seen.AsksIdentity():
		return "the page checks for a human"
	}
	return ""
}

func refusal(seen login.Sight, status int) string {
	const wordsOfAHeadline = 25
	if seen.Empty && status < http.StatusBadRequest && !strings.HasPrefix(seen.URL, "about:") {
		return "the page is empty"
	}
	if seen.Length() >= longestNotice || seen.OtherFields() > 0 || seen.Modal {
		return ""
	}
	for _, headline := range []string{seen.Heading, seen.Title, seen.Text} {
		if words := lexicon.Of(headline); words.Words() <= wordsOfAHeadline && (words.Is(lexicon.Forbidden) || words.Starts(lexicon.Blocked) || words.Has(lexicon.Banned)) {
			return "the page says " + quote.Text(quote.Clip(headline, 80))
		}
	}
	return ""
}
