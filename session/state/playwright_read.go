package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/session/cookies"
)

func fromPlaywright(label string, file []byte) (*Login, error) {
	var in storageState
	if err := json.Unmarshal(file, &in); err != nil {
		return nil, notStorageState(label, describeJSONError(file, err))
	}
	login := &Login{SavedAt: time.Now().UTC()}
	for i, cookie := range in.Cookies {
		converted, problem := cookie.convert()
		if problem != "" {
			return nil, notStorageState(label, fmt.Sprintf("cookie %d %s", i+1, problem))
		}
		login.Cookies = append(login.Cookies, converted)
	}
	for i, site := range in.Origins {
		if site.Origin = origin.Of(strings.TrimSpace(site.Origin)); site.Origin == "" {
			return nil, notStorageState(label, fmt.Sprintf("origin %d is not an http or https address", i+1))
		}
		if slices.ContainsFunc(slices.Concat(site.LocalStorage, site.SessionStorage), Item.malformed) {
			return nil, notStorageState(label, "an item of "+site.Origin+" lacks a name or a value in quotes")
		}
		login.Origins = append(login.Origins, site)
	}
	if login.Empty() {
		return nil, notStorageState(label, `it has nothing under "cookies" or "origins"`)
	}
	login.coverCookies()
	return login, nil
}

func (i Item) malformed() bool {
	return !bytes.HasPrefix(i.Name, []byte(`"`)) || !bytes.HasPrefix(i.Value, []byte(`"`))
}

func (p playwrightCookie) convert() (cookie cookies.Cookie, problem string) {
	cookie = p.Cookie
	if cookie.Domain == "" || cookie.Name+cookie.Value == "" {
		return cookie, "lacks a name or a domain"
	}
	sameSites := []string{"", "Strict", "Lax", "None"}
	known := slices.IndexFunc(sameSites, func(s string) bool { return strings.EqualFold(s, cookie.SameSite) })
	if known < 0 {
		return cookie, "has a sameSite other than Strict, Lax or None"
	}
	cookie.SameSite, cookie.Domain, cookie.Path = sameSites[known], strings.ToLower(cookie.Domain), cmp.Or(cookie.Path, "/")
	// Firefox and WebKit report None for a cookie that named nothing, and Chrome would refuse it.
	if cookie.SameSite == "None" && !cookie.Secure {
		cookie.SameSite = ""
	}
	if cookie.Expires <= 0 {
		cookie.Expires = -1
	}
	if p.PartitionKey != "" {
		cookie.PartitionKey = &cookies.Partition{TopLevelSite: p.PartitionKey, HasCrossSiteAncestor: p.HasCrossSiteAncestor == nil || *p.HasCrossSiteAncestor}
	}
	return cookie, ""
}

// coverCookies adds an origin for each site that has only cookies, since Playwright lists none for those.
func (l *Login) coverCookies() {
	names := l.OriginNames()
	for _, cookie := range l.Cookies {
		if cookie.BelongsTo(names) {
			continue
		}
		site := "https://" + cookie.Host()
		if cookie.PartitionKey != nil {
			site = cookie.PartitionKey.TopLevelSite
		}
		names, l.Origins = append(names, site), append(l.Origins, Origin{Origin: site})
	}
}

// describeJSONError gives the place and never the content, which is credentials.
func describeJSONError(file []byte, err error) string {
	line := func(offset int64) int { return 1 + bytes.Count(file[:min(int(offset), len(file))], []byte("\n")) }
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("%s on line %d has the wrong type", cmp.Or(wrong.Field, "the top level"), line(wrong.Offset))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("it is not valid JSON on line %d", line(syntax.Offset))
	}
	return "it is not valid JSON"
}

func notStorageState(label, problem string) error {
	return fault.New("unreadable_file", "%s is neither an export nor a Playwright storage state: %s", label, problem).
		WithHint("make one with tabwire state export, with Playwright's context.storageState(), or export the cookies as a Netscape cookies.txt")
}
