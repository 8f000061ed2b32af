// Package cookies reads and changes the cookies of one site at a time.
package cookies

import (
	"net/url"
	"slices"
	"strings"
	"time"
)

// Cookie is a cookie as the browser reports it and takes it back.
type Cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain starts with a dot unless the cookie is for that one host.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in Unix seconds, and -1 for a cookie that ends with the browser.
	Expires      float64    `json:"expires"`
	HTTPOnly     bool       `json:"httpOnly"`
	Secure       bool       `json:"secure"`
	SameSite     string     `json:"sameSite,omitempty"`
	Priority     string     `json:"priority,omitempty"`
	SourceScheme string     `json:"sourceScheme,omitempty"`
	SourcePort   int        `json:"sourcePort,omitempty"`
	PartitionKey *Partition `json:"partitionKey,omitempty"`
}

// Partition is the top-level site under which alone a partitioned cookie is sent.
type Partition struct {
	TopLevelSite         string `json:"topLevelSite"`
	HasCrossSiteAncestor bool   `json:"hasCrossSiteAncestor"`
}

// Host is the domain without the dot that extends it to subdomains.
func (c Cookie) Host() string { return strings.TrimPrefix(c.Domain, ".") }

// Ends returns the cookie's expiry, or the zero time if it has none.
func (c Cookie) Ends() time.Time {
	if c.Expires <= 0 {
		return time.Time{}
	}
	return time.Unix(int64(c.Expires), 0).UTC()
}

func (c Cookie) expired(now time.Time) bool { return c.Expires > 0 && !c.Ends().After(now) }

// BelongsTo reports whether the cookie is part of a login on these origins. A partitioned cookie goes by the site that
// it was set under: an embedded widget's belongs to the page around it, and never to the widget's own site.
func (c Cookie) BelongsTo(origins []string) bool {
	domain := c.Domain
	if c.PartitionKey != nil {
		domain = "." + hostOf(c.PartitionKey.TopLevelSite)
	}
	return slices.ContainsFunc(origins, func(origin string) bool {
		host := hostOf(origin)
		return host == strings.Trim(domain, ".[]") || (strings.HasPrefix(domain, ".") && strings.HasSuffix(host, domain))
	})
}

func hostOf(origin string) string {
	parsed, err := url.Parse(origin)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}
