package session

import (
	"cmp"
	"context"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
)

// HostPattern is text for -m or -F that starts like a host. Any page can put that text in its title, path or query,
// so a secret goes only to a page that is on the host. The zero value matches every address.
type HostPattern struct{ scheme, name, port string }

// ParseHostPattern reads text such as bank.example, localhost:3000/login or https://intranet.
func ParseHostPattern(text string) HostPattern {
	text = strings.ToLower(strings.TrimSpace(text))
	scheme, rest, marked := strings.Cut(text, "//")
	if scheme = strings.TrimSuffix(scheme, ":"); !marked || !slices.Contains([]string{"", "http", "https"}, scheme) {
		scheme, rest, marked = "", text, false
	}
	parsed, err := url.Parse("//" + rest[:strings.IndexAny(rest+"/", "/?#")])
	if err != nil || (parsed.User != nil && !marked) {
		return HostPattern{}
	}
	name := strings.Trim(parsed.Hostname(), ".")
	if !marked && !looksLikeHost(name, parsed.Port() != "") {
		return HostPattern{}
	}
	return HostPattern{scheme, name, parsed.Port()}
}

func looksLikeHost(name string, hasPort bool) bool {
	if _, err := netip.ParseAddr(name); err == nil || name == "localhost" {
		return true
	}
	ending := name[strings.LastIndexByte(name, '.')+1:]
	// None of these is a top-level domain. An ending that is not listed counts as one, which errs towards a refusal.
	isFile := slices.Contains(strings.Fields("html htm xhtml shtml php asp aspx jsp jsf cfm cgi action pdf js json xml txt"), ending)
	return (ending != name || hasPort) && strings.IndexFunc(ending, unicode.IsLetter) == 0 && !isFile
}

// Matches reports whether an address is on the host or under it, with the scheme and the port if those were given.
func (p HostPattern) Matches(address string) bool {
	if p.name == "" {
		return true
	}
	site, err := url.Parse(origin.Of(address))
	if err != nil || (p.scheme != "" && p.scheme != site.Scheme) || (p.port != "" && p.port != site.Port()) {
		return false
	}
	return strings.HasSuffix("."+strings.TrimSuffix(site.Hostname(), "."), "."+p.name)
}

// CheckSecretHost refuses a secret to the page at an address, if the text that picked it names another host.
func CheckSecretHost(pickedBy, address string) error {
	if ParseHostPattern(pickedBy).Matches(address) {
		return nil
	}
	return fault.New("origin_not_allowed", "a secret would go to %s, which only mentions %s",
		quote.Line(cmp.Or(origin.Of(address), "a page without an origin")), quote.Text(pickedBy)).
		WithHint("tabwire list --frames    # name the page by its own host; start a path with /")
}

// Lookalike says that a bookmark was put on a tab by text that names a host, which the tab only mentioned.
type Lookalike struct {
	Match  string `json:"match"`
	Origin string `json:"origin"`
}

// CheckSecretHost refuses a secret to a tab that only mentions the host by which it was picked, now or by bind.
func (h Handle) CheckSecretHost(ctx context.Context) error {
	if h.lookalike == nil {
		return nil
	}
	info, err := h.Tab.Info(ctx)
	// A session that has since gone to another site is no longer there because of that text.
	if err != nil || origin.Of(info.URL) != h.lookalike.Origin {
		return err
	}
	return CheckSecretHost(h.lookalike.Match, info.URL)
}
