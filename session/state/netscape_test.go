package state_test

import (
	"slices"
	"strings"
	"testing"

	"tabwire/session/cookies"
)

func TestCookiesTxtAsProgramsWriteIt(t *testing.T) {
	const ends = 1893456000
	plain := func(domain, name, value string, expires float64) cookies.Cookie {
		return cookies.Cookie{Domain: domain, Path: "/", Name: name, Value: value, Expires: expires}
	}
	for lines, want := range map[string]cookies.Cookie{
		"# Netscape HTTP Cookie File\n\n#HttpOnly_.shop.test|TRUE|/a|TRUE|0|sid|a b\n": {Domain: ".shop.test", Path: "/a", Name: "sid", Value: "a b", Expires: -1, HTTPOnly: true, Secure: true},

		"\ufeffShop.test|false|/|false|1893456000|sid|\"a\"\r\n":     plain("shop.test", "sid", `"a"`, ends),
		"shop.test:8080|FALSE|/|FALSE|1893456000|sid|a":              plain("shop.test", "sid", "a", ends),
		"shop.test|TRUE|/|FALSE||sid|":                               plain(".shop.test", "sid", "", -1),
		"shop.test|FALSE|/|FALSE|1893456000.5||a":                    plain("shop.test", "", "a", ends+0.5),
		"shop.test|FALSE|/|FALSE|1893456000000|sid|a":                plain("shop.test", "sid", "a", ends),
		"shop.test|FALSE|/|FALSE|13537929600000000|sid|a":            plain("shop.test", "sid", "a", ends),
		"shop.test   FALSE   /   FALSE   0   sid   a b":              plain("shop.test", "sid", "a b", -1),
		".shop.test|TRUE|/|FALSE|0|__Host-sid|a":                     plain("shop.test", "__Host-sid", "a", -1),
		".127.0.0.1|TRUE|/|FALSE|0|sid|a":                            plain("127.0.0.1", "sid", "a", -1),
		"localhost.local|FALSE|/|FALSE||sid|a":                       plain("localhost", "sid", "a", -1),
		"::1|FALSE|/|FALSE|0|sid|a":                                  plain("[::1]", "sid", "a", -1),
		"a.test|FALSE|/|FALSE|0|sid|a\na.test|FALSE|/|FALSE|0|sid|b": plain("a.test", "sid", "b", -1),
	} {
		login, err := importText(t, strings.ReplaceAll(lines, "|", "\t"))
		if err != nil || !slices.Equal(login.Cookies, []cookies.Cookie{want}) {
			t.Errorf("%q: got %+v, %v", lines, login, err)
		}
	}
}

func TestBadCookiesTxtNamesTheLineAndNoValue(t *testing.T) {
	for text, cause := range map[string]string{
		"# Netscape HTTP Cookie File\n":                  "has no cookies",
		"# Cookies\nsid=hunter2":                         "line 2 is not a cookie",
		"a.test\tFALSE\t/\tFALSE\tsoon\tsid\thunter2":    "line 1",
		"a.test/x\tFALSE\t/\tFALSE\t0\tsid\thunter2":     "line 1",
		"a.test\tFALSE\t/\tFALSE\t0\tsid\thunter2\xff":   "line 1",
		"a.test\tFALSE\t/\tFALSE\t0\tsid\thunter2\tmore": "line 1",
	} {
		_, err := importText(t, text)
		failWith(t, "unreadable_file", err)
		if !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}
