package login

import "tabwire/internal/lexicon"

// Wall says how the page is mainly a login, or returns "". A login box beside content is no wall.
func (s Sight) Wall() string {
	text, heading := lexicon.Of(s.Text), lexicon.Of(s.Heading)
	password := s.passwordField()
	inCorner := password != nil && password.Aside && password.Besides >= BareText
	titled := (speaksOfLogin(lexicon.Of(s.Title)) && !s.Modal) || (speaksOfLogin(heading) && !inCorner)
	addressed := pathWords(s.URL).Has(lexicon.LoginPath)
	demands := text.Has(lexicon.LoginDemand)
	signedIn := text.Has(lexicon.LoggedInAs) || (!s.Modal && s.offers(s.logsOut, true))
	if password != nil {
		alone := password.Besides < BareText && (!password.Aside || password.Besides < BareText/5)
		announced := (titled || addressed || (demands && !password.Aside)) && password.Besides < BriefText
		signingUp := heading.Has(lexicon.SignUp) && !speaksOfLogin(heading)
		if s.OtherFields() <= 3 && (titled || !signedIn) && !signingUp && (alone || announced) {
			return "the page asks for a password"
		}
		return ""
	}
	switch {
	case s.Length() > NoticeText || s.OtherFields() > 2 || signedIn:
	case (titled || addressed) && s.AsksIdentity():
		return "the page asks who you are"
	case demands, titled && text.Has(lexicon.SingleSignOn):
		return "the page asks you to log in"
	}
	return ""
}

// In some languages the words for logging out hold those for logging in.
func speaksOfLogin(text lexicon.Text) bool {
	return text.Has(lexicon.LogIn, lexicon.SecondFactor) && !text.Has(lexicon.LogOut)
}

// MayBeWall reports whether a page without a password field has the words that any such wall has.
func MayBeWall(address string, titleAndText lexicon.Text) bool {
	return titleAndText.Has(lexicon.LogIn, lexicon.SecondFactor, lexicon.LoginDemand) || pathWords(address).Has(lexicon.LoginPath)
}
