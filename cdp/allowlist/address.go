package allowlist

import (
	"net"
	"slices"
	"strings"

	"tabwire/internal/quote"
)

// Site is the part of an address that the lists go by, fit to be shown.
func Site(address string) string {
	scheme, rest, _ := strings.Cut(address, ":")
	if strings.HasPrefix(rest, "//") && slices.Contains([]string{"http", "https", "ws", "wss"}, strings.ToLower(scheme)) {
		return quote.Line(quote.Clip(authorityOf(rest), 100))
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

func isName(host string) bool {
	return host != "" && strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
}
