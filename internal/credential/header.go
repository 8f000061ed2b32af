package credential

import (
	"slices"
	"strings"
)

// InHeader finds the credentials in a header's value. It leaves what helps to repeat a request: the names of cookies,
// and the scheme of an authorization.
func InHeader(name, value string) (found []Match) {
	after := func(separator string, start, end int) Match {
		if at := strings.Index(value[start:end], separator); at >= 0 {
			start += at + 1
		}
		return Match{start, end, name}
	}
	switch lower := strings.ToLower(name); {
	case lower == "cookie":
		start := 0
		for cookie := range strings.SplitSeq(value, "; ") {
			found = append(found, after("=", start, start+len(cookie)))
			start += len(cookie) + len("; ")
		}
	case lower == "set-cookie":
		found = []Match{after("=", 0, strings.IndexByte(value+";", ';'))}
	case strings.HasSuffix(lower, "authorization"):
		found = []Match{after(" ", 0, len(value))}
	case ByName(name, InData) != "":
		found = []Match{{0, len(value), name}}
	case slices.Contains([]string{"location", "content-location", "referer", "refresh", ":path"}, lower):
		found = InURL(value)
	default:
		found = InText(value)
	}
	return Merge(found)
}
