// Package origin names the part of a web address that browsers keep data and trust by.
package origin

import (
	"net/url"
	"strings"
)

// Of returns the origin of a web address as a browser writes it, or "" for any other address.
func Of(address string) string {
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
