package share

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestSharedCookies(t *testing.T) {
	s := &Share{targets: newTargets(), cookies: newCookieScope()}
	s.cookies.show("main", "https://mail.example.com:8443/100%/inbox?q=a")
	s.cookies.show("main", "http://[::1]/")
	s.cookies.show("main", "chrome://settings/")
	s.cookies.show("incognito", "https://bank.test/")
	for cookie, want := range map[string]bool{
		`{"domain":"mail.example.com"}`: true,
		`{"domain":".example.com"}`:     true,
		`{"domain":"[::1]"}`:            true,
		`{"domain":"example.com"}`:      false,
		`{"domain":"docs.example.com"}`: false,
		`{"domain":".ample.com"}`:       false,
		`{"domain":"settings"}`:         false,
		`{"domain":"bank.test"}`:        false,
		`{"domain":"widget.test","partitionKey":{"topLevelSite":"https://example.com"}}`:    true,
		`{"domain":"mail.example.com","partitionKey":{"topLevelSite":"https://bank.test"}}`: false,
	} {
		if got := s.isSharedCookie("main", gjson.Parse(cookie)); got != want {
			t.Errorf("%s: %v", cookie, got)
		}
	}
}

func TestWithoutCookies(t *testing.T) {
	for _, event := range []string{
		`{"kept":1,"headers":{"Cookie":"a=private"},"associatedCookies":[{"cookie":{"value":"private"}}]}`,
		`{"headers":{"set-cookie":"a=private","kept":"1"},"headersText":"Set-Cookie: a=private","blockedCookies":[{"cookieLine":"a=private"}]}`,
		`{"responseHeaders":[{"name":"Set-Cookie","value":"a=private"},{"name":"kept","value":"1"}]}`,
		`{"issue":{"rawCookieLine":"kept=private"}}`,
	} {
		if got := withoutCookies(event); strings.Contains(got, "private") || !strings.Contains(got, "kept") {
			t.Errorf("%s gives %s", event, got)
		}
	}
}
