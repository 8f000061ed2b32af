package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"tabwire/internal/credential"
)

// A PIN such as 2027 is also a year, and a part of 12027.50. So a short secret is masked only where it stands alone,
// and something says that it is the secret: a name beside it, or the page that was given it.

const (
	// Below these lengths a value occurs by chance: any value, and a plain word or number.
	shortAny, shortPlain = 6, 12
	// From these lengths on it hardly does so standing alone: a mix of characters, a number, and a word.
	rareMix, rareNumber, rareWord = 4, 6, 8
	// A name is looked for in this many bytes, and this many words, before a value.
	labelBytes, labelWords = 60, 3
)

// Scope says what kind of text is searched, which decides where a short secret counts.
type Scope int

const (
	// InOutput is for what a page shows or a server sends.
	InOutput Scope = iota
	// InCode is for scripts, addresses and bodies that a person wrote: only a whole value counts.
	InCode
	inMessage
)

type knownSecret struct {
	value       string
	plain       pattern
	converted   []pattern
	short, rare bool

	inHand bool
	// found says that some text held it, and seen that only its page said so. Output may be printed long after.
	found, seen atomic.Bool
}

func newKnownSecret(value string) *knownSecret {
	known := &knownSecret{value: value, plain: newPattern(value)}
	known.short, known.rare = oddsOf(value)
	for _, form := range slices.Concat(base64Pieces(value, !known.short || known.rare), regroupings(value)) {
		known.converted = append(known.converted, newPattern(form))
	}
	return known
}

func oddsOf(value string) (short, rare bool) {
	length := utf8.RuneCountInString(value)
	switch {
	case strings.Trim(value, "0123456789.,-/: ") == "":
		return length < shortPlain, length >= rareNumber
	case strings.TrimFunc(value, unicode.IsLetter) == "":
		return length < shortPlain, length >= rareWord
	}
	return length < shortAny, length >= rareMix
}

// DependsOnPage reports whether a secret is so short that the page which was given it must be known to mask it.
func DependsOnPage(value string) bool {
	short, rare := oddsOf(strings.TrimSpace(value))
	return short && !rare
}

// regroupings are the ways in which a page writes a card's or an account's number.
func regroupings(value string) []string {
	found := credential.ByValue(value)
	if len(found) != 1 || found[0].End-found[0].Start < len(value) || found[0].Name == string(credential.Token) {
		return nil
	}
	compact := strings.NewReplacer(" ", "", "-", "").Replace(value)
	var groups []string
	for group := range slices.Chunk([]byte(compact), 4) {
		groups = append(groups, string(group))
	}
	return []string{compact, strings.Join(groups, " "), strings.Join(groups, "-")}
}

// isTheSecret judges one occurrence of a short secret by the text around it. The caller holds the lock.
func (r *Redactor) isTheSecret(known *knownSecret, scope Scope, key, before, after string) bool {
	isWhole := before == "" && after == ""
	before = withoutEscapes(before[max(len(before)-labelBytes, 0):])
	switch {
	case !standsAlone(known.value, before, after):
		return false
	case scope == InCode:
		return isWhole || (strings.ContainsAny(before[max(len(before)-1, 0):], "='\"`") && (after == "" || strings.ContainsAny(after[:1], "&#'\"`")))
	case scope == inMessage, known.rare, isNamed(key), isNamed(labelIn(before)):
		return true
	case len(known.value) >= shortValue && shapes().parameter.MatchString(before):
		return true // A form that is sent by GET puts it in every later view of the tab's address.
	case strings.HasSuffix(strings.TrimRight(before, " "), `":`):
		return false // What was typed is text, so a JSON number under another name is data.
	case known.inHand || known.seen.Load():
		return true
	}
	for _, values := range r.inSight {
		if slices.Contains(values, known.value) {
			known.seen.Store(true)
			return true
		}
	}
	return false
}

var shapes = sync.OnceValue(func() (all struct{ escape, parameter *regexp.Regexp }) {
	all.escape = regexp.MustCompile(`%(?:25)*[[:xdigit:]]{2}|\\+(?:[nrt]|u[[:xdigit:]]{4})`)
	all.parameter = regexp.MustCompile(`[?&][\w.\[\] -]+=$`)
	return all
})

// withoutEscapes keeps the last letter of %3D or \n from being taken for a part of the word that follows.
func withoutEscapes(text string) string { return shapes().escape.ReplaceAllString(text, " ") }

// standsAlone is false inside a longer word, number, date or code.
func standsAlone(value, before, after string) bool {
	first, _ := utf8.DecodeRuneInString(value)
	last, _ := utf8.DecodeLastRuneInString(value)
	left, size := utf8.DecodeLastRuneInString(before)
	farLeft, _ := utf8.DecodeLastRuneInString(before[:len(before)-size])
	right, size := utf8.DecodeRuneInString(after)
	farRight, _ := utf8.DecodeRuneInString(after[size:])
	return left != '%' && !joins(first, left, farLeft) && !joins(last, right, farRight)
}

// joins reports whether the next character, with the one beyond it, continues what edge is a part of.
func joins(edge, next, beyond rune) bool {
	// Scripts that put no space between words have no upper case either.
	spaced := func(r rune) bool { return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r) }
	switch {
	case !spaced(edge):
		return false
	case strings.ContainsRune("-_.", next):
		return spaced(beyond)
	case strings.ContainsRune(",/:'’\u00a0\u202f", next):
		return unicode.IsDigit(edge) && unicode.IsDigit(beyond)
	}
	return spaced(next)
}

// labelIn returns the last words before a value, as in "Your PIN is", or a short line above it.
func labelIn(before string) string {
	before = strings.TrimRight(before, " \t\r\n|")
	words := strings.Fields(before[strings.LastIndexAny(before, ",;&{}|\t\n")+1:])
	return strings.Join(words[max(len(words)-labelWords, 0):], " ")
}

func isNamed(label string) bool { return credential.ByName(label, credential.InField) != "" }
