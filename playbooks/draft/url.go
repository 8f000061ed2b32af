package draft

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tabwire/internal/secret"
	"tabwire/refs"
)

// URLCheck is a key of assert or wait that holds at one address, and did not at the one before.
type URLCheck struct {
	Key
	// Named says that it asks for a word of the address. Without one, as for /, many a failure would pass it too.
	Named bool
}

// CheckURL finds what tells the address that an action led to from the one that it started at, whatever their ids.
// It returns false if nothing does.
func CheckURL(before, after string) (URLCheck, bool) {
	from, errFrom := url.Parse(before)
	to, errTo := url.Parse(after)
	if errFrom != nil || errTo != nil || to.Opaque != "" || after == "" {
		return URLCheck{}, false
	}
	part, path := routeOf(to)
	globs, expressions := strings.Split(path, "/"), strings.Split(regexp.QuoteMeta(path), "/")
	for i, segment := range globs {
		if strings.Contains(segment, secret.Mask) {
			globs[i], expressions[i] = "*", "[^/]+"
		} else if strings.ContainsAny(segment, "0123456789") {
			globs[i], expressions[i] = "*", `[^/]*\d[^/]*`
		}
	}
	glob, expression := strings.Join(globs, "/"), strings.Join(expressions, `\/`)+"$"
	named := strings.Trim(glob, "#/*") != ""
	if named && !heldAt(glob, before) {
		return URLCheck{Key{"url", glob}, true}, true
	}
	// A pattern cannot tell /issues/7 from /issues/new, nor /issues from either.
	earlier := from.EscapedPath()
	if part == "hash" {
		expression = strings.TrimSuffix(expression, "$") + `(\?|$)`
		earlier = "#" + from.EscapedFragment()
	}
	for _, exact := range []string{expression, "^" + expression} {
		if held, err := regexp.MatchString(exact, earlier); err == nil && !held && earlier != "" {
			return URLCheck{Key{"js", Raw("/" + exact + "/.test(location." + part + ")")}, named}, true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(to.Query())) {
		if parameter := url.QueryEscape(name) + "="; strings.Contains(after, parameter) && !heldAt(parameter, before) && !strings.Contains(name, "*") {
			return URLCheck{Key{"url", parameter}, true}, true
		}
	}
	return URLCheck{}, false
}

// routeOf returns the part of location that says which page it is, and what that has.
func routeOf(address *url.URL) (part, path string) {
	if route, _, _ := strings.Cut(address.EscapedFragment(), "?"); strings.HasPrefix(route, "/") {
		return "hash", "#" + route
	}
	return "pathname", "/" + strings.TrimPrefix(address.EscapedPath(), "/")
}

// heldAt also tries the address decoded, as assert does.
func heldAt(pattern, address string) bool {
	decoded, _ := url.QueryUnescape(address)
	return refs.URLMatches(pattern, address) || refs.URLMatches(pattern, decoded)
}
