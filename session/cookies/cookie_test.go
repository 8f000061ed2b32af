package cookies_test

import (
	"testing"

	"tabwire/session/cookies"
)

func TestCookieBelongsOnlyToItsOwnSites(t *testing.T) {
	origins := []string{"https://www.app.test:8443", "http://[::1]:80"}
	for domain, want := range map[string]bool{
		"www.app.test": true, ".app.test": true, "[::1]": true, "app.test": false, ".pp.test": false, "a.www.app.test": false,
	} {
		if (cookies.Cookie{Domain: domain}).BelongsTo(origins) != want {
			t.Errorf("%s: want %v", domain, want)
		}
	}
	if (cookies.Cookie{Domain: ".app.test", PartitionKey: &cookies.Partition{TopLevelSite: "https://other.test"}}).BelongsTo(origins) {
		t.Error("took a cookie from another site's partition")
	}
}
