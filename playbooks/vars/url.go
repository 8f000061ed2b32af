package vars

import (
	"net/url"
	"strings"
	"unicode"

	"tabwire/internal/fault"
)

func expandURL(template Template, values []any) (string, error) {
	built := template.Literals[0]
	for i, ref := range template.Refs {
		text, after := Text(values[i]), template.Literals[i+1]
		switch {
		case i == 0 && built == "":
			// A value that begins the URL is a URL.
		case endsInHost(built):
			if strings.ContainsFunc(text, notInHost) {
				return "", unsafeValue(ref, "stands in the URL's host, but is no host name or port").
					WithHint("put a / before it, or let one variable hold the whole URL")
			}
		case leavesPath(built, text, after):
			return "", unsafeValue(ref, "is empty or only dots, which would lead to another path").
				WithHint("check the value of %s", ref.Name)
		default:
			text = strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
		}
		built += text + after
	}
	if len(template.Refs) > 0 && strings.EqualFold(scheme(built), "javascript") {
		return "", unsafeValue(template.Refs[0], "would run as JavaScript").WithHint("use an eval step, which gets a vars object")
	}
	return built, nil
}

// JoinURL puts base before a URL that has no scheme. A base's own path is kept: /login is under it.
func JoinURL(base, address string) string {
	switch {
	case base == "" || scheme(address) != "":
		return address
	case strings.HasPrefix(address, "//"):
		return scheme(base) + ":" + address
	case address == "" || address[0] == '?' || address[0] == '#':
		return base + address
	}
	return strings.TrimSuffix(base, "/") + "/" + strings.TrimPrefix(address, "/")
}

// LiteralStart returns the start of a URL template, if no value can change the origin that it names.
func (t Template) LiteralStart() (string, bool) {
	start := t.Literals[0]
	return start, scheme(start) != "" && (len(t.Refs) == 0 || !endsInHost(start))
}

// scheme reads it as a browser does, which ignores tabs, line breaks and leading blanks.
func scheme(address string) string {
	name, _, found := strings.Cut(address, ":")
	name = strings.TrimLeftFunc(name, func(r rune) bool { return r <= ' ' })
	name = strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(name)
	if !found || strings.ContainsFunc(name, notInHost) {
		return ""
	}
	return name
}

func endsInHost(start string) bool {
	before, host, found := strings.Cut(start, "//")
	return found && !strings.ContainsAny(before+host, "/?#") && (before == "" || strings.HasSuffix(before, ":"))
}

func notInHost(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-._:+", r)
}

// leavesPath finds the values that encoding cannot tame: browsers resolve %2e%2e like .., and a leading // names a host.
func leavesPath(before, text, after string) bool {
	if strings.ContainsAny(before, "?#") {
		return false
	}
	if text == "" {
		return before == "/" && strings.HasPrefix(after, "/")
	}
	if end := strings.IndexAny(after, "/?#"); end >= 0 {
		after = after[:end]
	}
	segment := before[strings.LastIndex(before, "/")+1:] + text + after
	return segment == "." || segment == ".."
}

func unsafeValue(ref Ref, why string) *fault.Error {
	return fault.New("bad_value", "the value of {%s} %s", ref, why)
}
