package state

import (
	"cmp"
	"math"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"tabwire/internal/fault"
	"tabwire/session/cookies"
)

const httpOnlyMark = "#httponly_"

// The fields are the domain, whether it extends to subdomains, the path, whether it is secure, the expiry, the name and
// the value. Editors drop the tab before an empty value, and turn tabs into spaces.
var cookieLines = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`(?i)^(\S+)\t(true|false)\t([^\t]*)\t(true|false)\t(-?[\d.e+]*)\t([^\t]*)(?:\t([^\t]*))?$`),
		regexp.MustCompile(`(?i)^(\S+)\s+(true|false)\s+(/\S*)\s+(true|false)\s+(-?[\d.e+]+)\s+(\S+)(?:\s+([^\t]*))?$`),
	}
})

// fromNetscape reads a cookies.txt. Its errors never quote a line, which is a credential.
func fromNetscape(label string, file []byte) (*Login, error) {
	login, places := &Login{SavedAt: time.Now().UTC()}, map[[3]string]int{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(file)), "\n") {
		line = strings.TrimSpace(line)
		httpOnly := strings.HasPrefix(strings.ToLower(line), httpOnlyMark)
		if httpOnly {
			line = line[len(httpOnlyMark):]
		} else if line == "" || line[0] == '#' {
			continue
		}
		cookie, ok := netscapeCookie(line)
		if !ok {
			return nil, fault.New("unreadable_file", "%s is not an export, a Playwright storage state or a cookies.txt: line %d is not a cookie", label, i+1).
				WithHint("a cookies.txt is UTF-8, with these on each line between tabs: domain, TRUE or FALSE, path, TRUE or FALSE, expiry, name, value")
		}
		cookie.HTTPOnly = httpOnly
		// Of two lines for one cookie the later counts, as in a browser.
		key := [3]string{cookie.Domain, cookie.Path, cookie.Name}
		if at, repeated := places[key]; repeated {
			login.Cookies[at] = cookie
		} else {
			places[key], login.Cookies = len(login.Cookies), append(login.Cookies, cookie)
		}
	}
	if login.Empty() {
		return nil, fault.New("unreadable_file", "%s has no cookies", label).
			WithHint("log in before saving it; wget keeps most logins only with --keep-session-cookies")
	}
	login.coverCookies()
	return login, nil
}

func netscapeCookie(line string) (cookie cookies.Cookie, ok bool) {
	var fields []string
	for _, pattern := range cookieLines() {
		if fields == nil {
			fields = pattern.FindStringSubmatch(line)
		}
	}
	if fields == nil || !utf8.ValidString(line) {
		return cookie, false
	}
	expires, err := strconv.ParseFloat(cmp.Or(fields[5], "0"), 64)
	cookie = cookies.Cookie{Name: fields[6], Value: fields[7], Path: cmp.Or(fields[3], "/"), Secure: strings.EqualFold(fields[4], "true"), Expires: unixSeconds(expires)}
	host := strings.ToLower(strings.TrimPrefix(fields[1], "."))
	if bare, _, err := net.SplitHostPort(host); err == nil {
		host = bare // wget adds the port.
	}
	if host == "localhost.local" {
		host = "localhost" // Python adds that.
	}
	address, notAddress := netip.ParseAddr(strings.Trim(host, "[]"))
	switch cookie.Domain = host; {
	case address.Is6():
		cookie.Domain = "[" + address.String() + "]"
	// A browser keeps the others only for one host.
	case strings.EqualFold(fields[2], "true") && notAddress != nil && strings.Contains(host, ".") && !strings.HasPrefix(cookie.Name, "__Host-"):
		cookie.Domain = "." + host
	}
	return cookie, err == nil && host != "" && !strings.ContainsAny(host, `/\?#@%`)
}

// unixSeconds also takes what exporters copy from a browser's own store: Firefox's milliseconds, and Chrome's
// microseconds since 1601. Zero is a cookie that ends with the browser.
func unixSeconds(expires float64) float64 {
	const year9999, from1601To1970 = 253_402_300_799, 11_644_473_600
	switch {
	case expires <= 0:
		return -1
	case expires > from1601To1970*1e6:
		expires = expires/1e6 - from1601To1970
	case expires >= 1e12:
		expires /= 1e3
	}
	return math.Min(expires, year9999)
}
