package state

import (
	"slices"
	"time"

	"tabwire/session/cookies"
)

// Expires returns when the last cookie that could carry the login ends, or the zero time if that is not known.
// Servers keep sessions in HttpOnly cookies, so where there are any, a year-long cookie from a script does not count.
func (l *Login) Expires() time.Time {
	carriers := slices.DeleteFunc(slices.Clone(l.Cookies), func(c cookies.Cookie) bool { return !c.HTTPOnly })
	if len(carriers) == 0 {
		if l.hasStorage() {
			return time.Time{} // The login may be a token in storage.
		}
		carriers = l.Cookies
	}
	var last time.Time
	for _, cookie := range carriers {
		if cookie.Ends().IsZero() {
			return time.Time{}
		}
		if cookie.Ends().After(last) {
			last = cookie.Ends()
		}
	}
	return last
}

// Expired reports whether the cookies alone show that the login has ended.
func (l *Login) Expired(now time.Time) bool {
	ends := l.Expires()
	return !ends.IsZero() && !ends.After(now)
}
