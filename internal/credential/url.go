package credential

import (
	"net/url"
	"strings"
)

// An address or a document inside a parameter is searched to this depth.
const maxNesting = 3

// InURL finds the credentials in an address: its login, a token that its path announces, and those of its query and
// fragment.
func InURL(address string) []Match { return inURL(address, InParameter, 0) }

func inURL(address string, place Place, depth int) []Match {
	pathEnd := strings.IndexAny(address+"?", "?#")
	found := Merge(inLogin(address[:pathEnd]), inPathOf(address[:pathEnd]))
	query, fragment, _ := strings.Cut(address[pathEnd:], "#")
	if query != "" {
		found = append(found, shifted(inForm(query[1:], place, depth), pathEnd+1)...)
	}
	if start := len(address) - len(fragment); strings.Contains(fragment, "?") || strings.HasPrefix(fragment, "/") {
		found = append(found, shifted(inURL(strings.ReplaceAll(fragment, "#", "&"), place, depth), start)...)
	} else {
		found = append(found, shifted(inForm(fragment, place, depth), start)...)
	}
	return Merge(found, ByValue(address))
}

// inLogin leaves the user's name only beside a password: alone, it is a token.
func inLogin(address string) []Match {
	_, rest, _ := strings.Cut(address, "://")
	start := len(address) - len(rest)
	at := strings.LastIndexByte(rest[:strings.IndexByte(rest+"/", '/')], '@')
	if at < 0 {
		return nil
	}
	if user, password, _ := strings.Cut(rest[:at], ":"); password != "" {
		return []Match{{start + len(user) + 1, start + at, string(Password)}}
	}
	return []Match{{start, start + at, string(Token)}}
}

// inPathOf finds the token in a path such as /reset/TOKEN.
func inPathOf(address string) (found []Match) {
	const shortestToken = 16
	start, previous := 0, ""
	if scheme, rest, isWhole := strings.Cut(address, "://"); isWhole {
		start = len(scheme) + len("://") + strings.IndexByte(rest+"/", '/')
	}
	for segment := range strings.SplitSeq(address[start:], "/") {
		if len(segment) >= shortestToken && strings.ContainsAny(segment, "0123456789") && ByName(unescaped(previous), inPath) != "" {
			found = append(found, Match{start, start + len(segment), string(Token)})
		}
		start, previous = start+len(segment)+1, segment
	}
	return found
}

// inForm searches a query string or a URL-encoded body.
func inForm(form string, place Place, depth int) (found []Match) {
	end := -1
	for pair := range strings.SplitSeq(form, "&") {
		end += len(pair) + 1
		name, value, _ := strings.Cut(pair, "=")
		if name = unescaped(name); value == "" {
			continue
		}
		if ByName(name, place) == "" {
			inside := inParameter(unescaped(value), depth+1)
			if len(inside) == 0 {
				continue
			}
			name = inside[0].Name
		}
		found = append(found, Match{end - len(value), end, name})
	}
	return found
}

func inParameter(value string, depth int) []Match {
	switch {
	case depth > maxNesting:
		return nil
	case strings.HasPrefix(value, "/"):
		return inURL(value, InData, depth)
	}
	return inText(value, InData, depth)
}

// inAddresses searches each URL that a text holds, of any scheme.
func inAddresses(text string, depth int) (found []Match) {
	for at := 0; ; {
		next := strings.Index(text[at:], "://")
		if next < 0 {
			return found
		}
		start := at + next
		at = start + span(text[start:], func(b byte) bool { return b > ' ' && !strings.ContainsRune("\"'`<>\\", rune(b)) })
		found = append(found, shifted(inURL(text[start:at], InData, depth), start)...)
	}
}

func unescaped(text string) string {
	if decoded, err := url.QueryUnescape(text); err == nil {
		return decoded
	}
	return text
}
