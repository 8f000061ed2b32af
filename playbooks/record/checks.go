package record

import (
	"net/url"
	"slices"
	"strings"

	"tabwire/internal/secret"
	"tabwire/playbooks/draft"
)

// inferChecks asserts what an action was seen to bring about, unless the person went on to check for themselves.
func (g *generator) inferChecks(entry Entry, tab *tabState, later []Entry) {
	var next Entry
	if at := slices.IndexFunc(later, func(each Entry) bool { return each.OK }); at >= 0 && (later[at].Action == "assert" || later[at].Action == "wait") {
		next = later[at]
	}
	if entry.Action == "wait" || entry.Action == "reload" {
		return
	}
	check := draft.Step{Action: "assert"}
	if pattern := urlPattern(entry.URL); entry.moved() && pattern != "" && pattern != urlPattern(entry.Page) && next.Args["url"] == nil {
		check.Set("url", pattern)
	}
	if entry.Confirmation != "" && next.Args["text"] == nil {
		check.Set("text", entry.Confirmation)
	}
	if len(check.Keys) > 0 {
		g.append(tab, check)
	}
}

// urlPattern is a URL's path and route, with * for each part that looks like an id. It is "" if nothing is left to check.
func urlPattern(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Opaque != "" {
		return ""
	}
	path := parsed.EscapedPath()
	if route, _, _ := strings.Cut(parsed.EscapedFragment(), "?"); strings.HasPrefix(route, "/") {
		path = "#" + route
	}
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if strings.ContainsAny(segment, "0123456789") || strings.Contains(segment, secret.Mask) {
			segments[i] = "*"
		}
	}
	if pattern := strings.Join(segments, "/"); strings.Trim(pattern, "#/*") != "" {
		return pattern
	}
	return ""
}
