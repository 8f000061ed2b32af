// Package allowlist keeps a tab, its frames and the tabs that it opens to a list of domains.
package allowlist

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
			return nil, fault.New("bad_domain", "%s is not a domain", quote.Text(quote.Clip(entry, 80))).
				WithHint("write example.com, *.example.com or localhost:3000, with no path; an international name in its xn-- form")
		}
		list = append(list, parsed)
	}
	if len(list) == 0 {
		return nil, fault.New("bad_domain", "the list of allowed domains is empty").WithHint("--allow-domains 'example.com,*.example.org'")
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

func (p pattern) covers(host, port string) bool {
	return (p.port == "" || p.port == port) && (host == p.host || (p.subdomains && strings.HasSuffix(host, "."+p.host)))
}

func (l List) has(host, port string) bool {
	return slices.ContainsFunc(l, func(each pattern) bool { return each.covers(host, port) })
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
		return fault.New(Code, "%s is outside the allowed domains", Site(address)).
			WithHint("stay on the allowed domains, or have it added to --allow-domains or TABWIRE_ALLOW_DOMAINS")
	}
	return fault.New(Code, "%s is on no domain, and so outside the allowed ones", Site(address)).WithHint("tabwire goto URL    # on an allowed domain")
}

// AllowsHost reports whether the lists have a host, on whatever port.
func (l Lists) AllowsHost(host string) bool {
	host, _ = splitPort(strings.ToLower(host))
	return !slices.ContainsFunc(l, func(list List) bool {
		return !slices.ContainsFunc(list, func(each pattern) bool { return each.covers(host, each.port) })
	})
}

func (l Lists) allow(host, port string) bool {
	return (isName(host) || net.ParseIP(host) != nil) && !slices.ContainsFunc(l, func(list List) bool { return !list.has(host, port) })
}
