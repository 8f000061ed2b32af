// Package login is the one answer to whether a page's visitor is logged in, and to what the page asks of them.
// It judges what refs/js/login gathers, and needs no browser.
package login

import (
	"net/url"
	"unicode/utf8"

	"tabwire/internal/lexicon"
)

// Sizes of text, in characters.
const (
	BareText   = 200  // a heading and a few links
	NoticeText = 700  // a message with its small print
	BriefText  = 2500 // a login page with its sales talk
)

// Sight is what the script sees in one document. Text, Heading and Fields are those of a modal, if one covers it.
type Sight struct {
	URL      string `json:"url"`
	Title    string `json:"title"`
	Language string `json:"language"`
	Loading  bool   `json:"loading"`
	Modal    bool   `json:"modal"`
	Text     string `json:"text"` // cut off beyond BriefText
	Heading  string `json:"heading"`
	// Notices are its alerts and error messages.
	Notices []string `json:"notices"`
	Fields  []Field  `json:"fields"`
	// Controls are those that may log in or out, and the buttons that follow the field with focus.
	Controls []Control `json:"controls"`
	Captcha  bool      `json:"captcha"`
	Empty    bool      `json:"empty"`
	Frames   []string  `json:"frames"`
}

// Field is one to type in.
type Field struct {
	Ref          int    `json:"ref"` // only if refs were asked for
	Type         string `json:"type"`
	Name         string `json:"name"`
	ID           string `json:"id"`
	Autocomplete string `json:"autocomplete"`
	Numeric      bool   `json:"numeric"`
	MaxLength    int    `json:"maxLength"`
	Form         int    `json:"form"` // the same for the fields of one form, and 0 outside any
	Focused      bool   `json:"focused"`
	// Decoy says that no person could fill it in. Pages set such fields for bots and for autofill.
	Decoy bool `json:"decoy"`
	// Aside says that a password field is in a header, sidebar or corner, and Besides how much content there is outside its box.
	Aside   bool `json:"aside"`
	Besides int  `json:"besides"`
}

// Control is a link, button or form.
type Control struct {
	Ref   int    `json:"ref"`
	Name  string `json:"name"`
	URL   string `json:"url"` // where it leads
	Shown bool   `json:"shown"`
	// AfterFocus marks a button that follows the field with focus.
	AfterFocus bool `json:"afterFocus"`
	Submits    bool `json:"submits"`
}

// Length is that of the text, in characters.
func (s Sight) Length() int { return utf8.RuneCountInString(s.Text) }

// pathWords leaves out the query, which names the page that follows a login.
func pathWords(address string) lexicon.Text {
	parsed, err := url.Parse(address)
	if err != nil {
		return lexicon.Text{}
	}
	return lexicon.OfMarkup(parsed.Path + " " + parsed.Fragment)
}

// IsLoginAddress reports whether a URL looks like that of a step of logging in.
func IsLoginAddress(address string) bool { return pathWords(address).Has(lexicon.LoginStepPath) }
