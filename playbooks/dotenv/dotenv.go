// Package dotenv reads .env files.
//
// No library reads them without silently changing a password. joho/godotenv and subosito/gotenv drop $WORD from unquoted
// and double-quoted values. hashicorp/go-envparse keeps it, but cuts pa#ss at the #, drops the quotes from a'b'c, and
// takes no value of several lines.
package dotenv

import (
	"regexp"
	"strings"
	"sync"

	"tabwire/internal/fault"
)

// Entry is one NAME=value.
type Entry struct {
	Line        int
	Name, Value string
	// Refers is true if other programs would put a variable's value into this one, each in its own way.
	Refers bool
}

const (
	skipped    = `^(?:\s+|#.*)*`
	assignment = `^(?:export[ \t]+)?([\pL_][\pL\pN_.-]*)[ \t]*=`
	lineEnd    = `[ \t]*(?:#.*)?(?:\n|$)`
)

var patterns = sync.OnceValue(func() (p struct{ skipped, assignment, quoted, comment, reference *regexp.Regexp }) {
	p.skipped, p.assignment = regexp.MustCompile(skipped), regexp.MustCompile(assignment)
	p.quoted = regexp.MustCompile(`^[ \t]*(?:'([^']*)'|"((?s:[^"\\]|\\.)*)")` + lineEnd)
	p.comment, p.reference = regexp.MustCompile(`[ \t]#.*`), regexp.MustCompile(`\\.|\$(\{|\w+)`)
	return p
})

// Is reports whether the first line of text that is no comment is an assignment.
func Is(text string) bool {
	return patterns().assignment.MatchString(text[len(patterns().skipped.FindString(text)):])
}

// Parse reads every entry. Its errors name the file and the line, and never a value, which may be a secret.
func Parse(file, text string) (entries []Entry, err error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	escapes := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\"`, `"`, `\\`, `\`, `\$`, `$`)
	line, defined := 1, map[string]bool{}
	take := func(start string) {
		line, text = line+strings.Count(start, "\n"), text[len(start):]
	}
	for take(patterns().skipped.FindString(text)); text != ""; take(patterns().skipped.FindString(text)) {
		start := patterns().assignment.FindStringSubmatch(text)
		if start == nil {
			return nil, fault.New("wrong_type", "%s:%d: this line is not NAME=value", file, line).
				WithHint("put # before a comment, and quotes around a value of several lines")
		}
		entry := Entry{Line: line, Name: start[1]}
		take(start[0])
		rest, _, _ := strings.Cut(text, "\n")
		if strings.IndexAny(strings.TrimSpace(rest), `'"`) != 0 {
			entry.Value = strings.TrimSpace(patterns().comment.ReplaceAllString(rest, ""))
			entry.Refers = refers(entry.Value, defined)
			take(rest)
		} else if quoted := patterns().quoted.FindStringSubmatch(text); quoted != nil {
			entry.Value, entry.Refers = quoted[1]+escapes.Replace(quoted[2]), refers(quoted[2], defined)
			take(quoted[0])
		} else {
			return nil, fault.New("wrong_type", "%s:%d: the quotes of %s are not closed, or more follows them", file, line, entry.Name).
				WithHint(`put double quotes around the whole value, and write each " inside it as \"`)
		}
		entries, defined[entry.Name] = append(entries, entry), true
	}
	return entries, nil
}

// refers finds ${ANY} and $DEFINED. Any other $ is a part of a price or a password.
func refers(value string, defined map[string]bool) bool {
	for _, found := range patterns().reference.FindAllStringSubmatch(value, -1) {
		if found[1] == "{" || defined[found[1]] {
			return true
		}
	}
	return false
}
