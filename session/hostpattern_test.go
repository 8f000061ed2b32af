package session

import "testing"

func TestTextThatLooksLikeAHostMatchesOnlyThatHost(t *testing.T) {
	for _, c := range []struct {
		text, address string
		want          bool
	}{
		{"bank.example", "https://bank.example/login", true},
		{"Bank.Example/login?x", "https://www.bank.example:8443/login?x", true},
		{".bank.example", "https://www.bank.example./", true},
		{"bank.example", "https://evil.test/?next=bank.example", false},
		{"bank.example/login", "https://evil.test/bank.example/login", false},
		{"bank.example", "https://bank.example.evil.test/", false},
		{"bank.example", "https://notbank.example/", false},
		{"bank.example", "https://bank.example@evil.test/", false},
		{"bank.example", "data:text/html,bank.example", false},
		{"bank.example", "about:srcdoc", false},
		{"https://bank.example", "http://bank.example/?https://bank.example", false},
		{"https://intranet", "https://intranet.evil.test/", false},
		{"://bank", "https://bank.test/", false},
		{"localhost", "http://evil.test/localhost", false},
		{"intranet:8080", "http://intranet:8080/", true},
		{"127.0.0.1:80", "http://127.0.0.1:8080/", false},
		{"10.0.0.1", "http://10.0.0.12/", false},
		{"[::1]:3000", "http://evil.test/[::1]:3000", false},
		{"bücher.example", "http://evil.test/", false},
		// These name no host.
		{"login.html", "https://a.test/login.html", true},
		{"/login.do", "https://a.test/login.do", true},
		{"My Bank. Log in", "https://a.test/", true},
		{"v1.2", "https://a.test/v1.2", true},
		{"12:30", "https://a.test/", true},
		{"ann@mail.test", "https://a.test/", true},
		{"", "about:blank", true},
	} {
		if got := ParseHostPattern(c.text).Matches(c.address); got != c.want {
			t.Errorf("%q at %s: got %v", c.text, c.address, got)
		}
	}
}
