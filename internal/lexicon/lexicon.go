// Package lexicon says what a control's name or a page's message means, in each language that has a file in languages/.
// A model wrote those files, and no speaker of the languages has checked them.
//
// A line of a file is "key: phrase | phrase". Letter case and punctuation do not count. A * at either end of a word
// stands for any letters, and ... for a few words or none. A text is tried in all the languages, since the lang of a
// page is often wrong. So a phrase must not mean something else in another of them.
//
// The script has the same phrases in refs/js/base/lexicon.js: run go generate ./refs/script after a change.
package lexicon

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
	"unicode"

	"tabwire/internal/phrase"
	"tabwire/internal/quote"
)

//go:embed markup.txt languages
var files embed.FS

// Knows reports whether the language of a tag such as "pt-BR" has a file.
func Knows(tag string) bool {
	language, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(tag), "_", "-"), "-")
	if language == "no" {
		language = "nb"
	}
	_, err := fs.Stat(files, "languages/"+language+".txt")
	return err == nil
}

// Caveat is a clause for an error, if a page declares a language that has no file. Else it is "".
func Caveat(tag string) string {
	if tag == "" || Knows(tag) {
		return ""
	}
	return "; tabwire knows no words of the page's language, " + quote.Text(quote.Clip(tag, 20))
}

var contents = sync.OnceValue(func() (contents []string) {
	paths, _ := fs.Glob(files, "languages/*.txt")
	for _, path := range append(paths, "markup.txt") {
		content, _ := files.ReadFile(path)
		contents = append(contents, "\n"+string(content))
	}
	return contents
})

// A question is an intent that is asked of a text. Most phrases cannot be in an ASCII text, and are slow to parse.
type question struct {
	intent Intent
	ascii  bool
}

// parsed holds the []phrase.Pattern of each question so far.
var parsed sync.Map

func (q question) patterns() []phrase.Pattern {
	if known, ok := parsed.Load(q); ok {
		return known.([]phrase.Pattern)
	}
	var patterns []phrase.Pattern
	for key := range strings.FieldsSeq(string(q.intent)) {
		for _, content := range contents() {
			_, rest, found := strings.Cut(content, "\n"+key+":")
			line, _, _ := strings.Cut(rest, "\n")
			for written := range strings.SplitSeq(line, "|") {
				if found && (!q.ascii || foldsToASCII(written)) {
					patterns = append(patterns, phrase.ParsePattern(written))
				}
			}
		}
	}
	parsed.Store(q, patterns)
	return patterns
}

func foldsToASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && r != 'ß' && r != 'ı' })
}
