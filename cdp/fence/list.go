// Package fence keeps a tab, its frames and the tabs that it opens to a list of domains.
package fence

import (
	"net"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// Code is the code of every error for an address outside the list.
const Code = "domain_not_allowed"

// List is the domains that one --allow-domains names.
type List []pattern

type pattern struct {
	host       string
	port       string // empty for any
	subdomains bool
}

// ParseList reads domains that commas or spaces separate. An empty list is an error, as it is most likely a shell
// variable that was not set.
func ParseList(text string) (List, error) {
	var list List
	for _, entry := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }) {
		parsed, ok := parsePattern(strings.ToLower(entry))
		if !ok {
			return nil, fault.Usage("bad_domain", "%s is not a domain", quote.Text(quote.Clip(entry, 80))).
				WithHint("write example.com, *.example.com or localhost:3000, with no path; an international name in its xn-- form")
		}
		list = append(list, parsed)
	}
	if len(list) == 0 {
		return nil, fault.Usage("bad_domain", "the list of allowed domains is empty").WithHint("--allow-domains 'example.com,*.example.org'")
	}
	return list, nil
}

func parsePattern(entry string) (parsed pattern, ok bool) {
	for _, scheme := range []string{"https://", "http://"} {
		entry = strings.TrimPrefix(entry, scheme)
	}
	entry = strings.TrimSuffix(entry, "/")
	for _, wildcard := range []string{"*.", "."} {
		if rest, found := strings.CutPrefix(entry, wildcard); found {
			entry, parsed.subdomains = rest, true
		}
	}
	parsed.host, parsed.port = splitPort(entry)
	if _, err := strconv.ParseUint(parsed.port, 10, 16); err != nil && parsed.port != "" {
		return parsed, false
	}
	return parsed, isName(parsed.host) || net.ParseIP(parsed.host) != nil
}

func isName(host string) bool {
	return host != "" && strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
}

func splitPort(authority string) (host, port string) {
	host, port, err := net.SplitHostPort(authority)
	if err != nil {
		host, port = strings.Trim(authority, "[]"), ""
	}
	if ip := net.ParseIP(host); ip != nil {
		host = ip.String()
	}
	return strings.TrimSuffix(host, "."), port
}

func (l List) has(host, port string) bool {
	return slices.ContainsFunc(l, func(each pattern) bool {
		return (each.port == "" || each.port == port) && (host == each.host || (each.subdomains && strings.HasSuffix(host, "."+each.host)))
	})
}

// Lists allow only what each of them does, so that a flag can narrow the environment's list and never widen it.
// With no list, everything is allowed.
type Lists []List

// Check fails for an address outside the lists. A blank page is outside none; a file or a browser's own page is
// outside all.
func (l Lists) Check(address string) error {
	if len(l) == 0 || address == "" {
		return nil
	}
	scheme, rest, _ := strings.Cut(address, ":")
	switch scheme = strings.ToLower(scheme); scheme {
	case "about":
		if page := rest[:strings.IndexAny(rest+"#", "?#")]; page == "blank" || page == "srcdoc" {
			return nil
		}
	case "blob":
		return l.Check(rest)
	case "http", "https", "ws", "wss":
		host, port := hostOf(scheme, rest)
		if l.allow(host, port) {
			return nil
		}
		return outside(Site(address))
	}
	return fault.Failed(Code, "%s is on no domain, and so outside the allowed ones", Site(address)).WithHint("tabwire goto URL    # on an allowed domain")
}

// AllowsHost reports whether the lists have a host, on whatever port.
func (l Lists) AllowsHost(host string) bool {
	host, _ = splitPort(strings.ToLower(host))
	return !slices.ContainsFunc(l, func(list List) bool {
		return !slices.ContainsFunc(list, func(each pattern) bool { return List{each}.has(host, each.port) })
	})
}

func (l Lists) allow(host, port string) bool {
	return (isName(host) || net.ParseIP(host) != nil) && !slices.ContainsFunc(l, func(list List) bool { return !list.has(host, port) })
}

// Site is the part of an address that the lists go by, fit to be shown.
func Site(address string) string {
	scheme, rest, _ := strings.Cut(address, ":")
	if authority := authorityOf(rest); strings.HasPrefix(rest, "//") && strings.HasPrefix(strings.ToLower(scheme), "http") {
		return quote.Line(quote.Clip(authority, 100))
	}
	return "a " + quote.Line(quote.Clip(scheme, 20)) + ": URL"
}

// authorityOf cuts an address as browsers do. net/url refuses addresses that they take, and reads \ otherwise.
func authorityOf(afterScheme string) string {
	rest := strings.TrimLeft(afterScheme, `/\`)
	authority := rest[:strings.IndexAny(rest+"/", `/\?#`)]
	return strings.ToLower(authority[strings.LastIndexByte(authority, '@')+1:])
}

func hostOf(scheme, afterScheme string) (host, port string) {
	if host, port = splitPort(authorityOf(afterScheme)); port != "" {
		return host, port
	}
	if scheme == "https" || scheme == "wss" {
		return host, "443"
	}
	return host, "80"
}

func outside(site string) error {
	return fault.Failed(Code, "%s is outside the allowed domains", site).
		WithHint("stay on the allowed domains, or have it added to --allow-domains or TABWIRE_ALLOW_DOMAINS")
}
