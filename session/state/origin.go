package state

import (
	"net/url"
	"strings"
)

// OriginOf returns the origin of a web address as a browser writes it, or "" for any other address.
func OriginOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return ""
	}
	switch host := strings.ToLower(parsed.Host); parsed.Scheme {
	case "http":
		return "http://" + strings.TrimSuffix(host, ":80")
	case "https":
		return "https://" + strings.TrimSuffix(host, ":443")
	}
	return ""
}
