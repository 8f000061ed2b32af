package share

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/internal/quote"
)

// cookieScope is whose cookies are given out: those of the hosts that a shared tab has shown, in that tab's context.
// A frame's host does not count, or any page could name another site's cookies by embedding it.
type cookieScope struct {
	hosts map[string]map[string]bool // by context
	// written are the cookies that commands have set, which they read back.
	written map[writtenCookie]bool
}

type writtenCookie struct{ context, host, name, value string }

func newCookieScope() cookieScope {
	return cookieScope{hosts: map[string]map[string]bool{}, written: map[writtenCookie]bool{}}
}

func (c cookieScope) show(context, address string) {
	if host := hostOf(address); host != "" {
		if c.hosts[context] == nil {
			c.hosts[context] = map[string]bool{}
		}
		c.hosts[context][strings.Clone(host)] = true
	}
}

func hostOf(address string) string {
	// The browser leaves characters in a path that url.Parse refuses.
	scheme, rest, _ := strings.Cut(address, "://")
	parsed, err := url.Parse(scheme + "://" + rest[:strings.IndexAny(rest+"/", "/?#")])
	if err != nil || !slices.Contains([]string{"http", "https", "ws", "wss"}, parsed.Scheme) {
		return ""
	}
	return parsed.Hostname()
}

func (s *Share) isSharedSite(context, address string) bool {
	return s.ownContexts[context] || s.cookies.hosts[context][hostOf(address)]
}

// isSharedCookie goes, for a partitioned cookie, by the site that it was set under.
func (s *Share) isSharedCookie(context string, cookie gjson.Result) bool {
	domain := cookie.Get("domain").Str
	if site := cookie.Get("partitionKey.topLevelSite").Str; site != "" {
		domain = "." + hostOf(site)
	}
	for host := range s.cookies.hosts[context] {
		if host == strings.Trim(domain, ".[]") || (strings.HasPrefix(domain, ".") && strings.HasSuffix(host, domain)) {
			return true
		}
	}
	return s.ownContexts[context] || s.cookies.written[asWritten(context, cookie)]
}

func asWritten(context string, cookie gjson.Result) writtenCookie {
	host := cmp.Or(strings.TrimPrefix(cookie.Get("domain").Str, "."), hostOf(cookie.Get("url").Str))
	return writtenCookie{context, host, cookie.Get("name").Str, cookie.Get("value").Str}
}

// cookieContext is the context whose cookies a call reaches.
func (c *call) cookieContext() string {
	if strings.HasPrefix(c.method, "Network.") && c.from.target != nil {
		return c.from.target.ContextID
	}
	return c.namedContext()
}

func sharedCookies(c *call, result gjson.Result) string {
	var shared []string
	for _, cookie := range result.Get("cookies").Array() {
		if c.isSharedCookie(c.cookieContext(), cookie) {
			shared = append(shared, cookie.Raw)
		}
	}
	return `{"cookies":[` + strings.Join(shared, ",") + `]}`
}

func sharedSites(c *call) error {
	for _, address := range gjson.ParseBytes(encode(c.params["urls"])).Array() {
		if !c.isSharedSite(c.cookieContext(), address.Str) {
			return othersCookies(hostOf(address.Str))
		}
	}
	return nil
}

func sharedCookie(c *call) error {
	if _, byURL := c.params["url"]; byURL || !c.isSharedCookie(c.cookieContext(), gjson.ParseBytes(encode(c.params))) {
		return othersCookies(c.text("domain"))
	}
	return nil
}

func othersCookies(host string) error {
	return notShared("keeps the cookies of %s to itself, as no shared tab has been there", quote.Line(quote.Clip(host, 200)))
}

// noteWrittenCookies lets a saved login be loaded before its site is opened.
func noteWrittenCookies(c *call) error {
	cookies := any(c.params)
	if c.method == "Network.setCookies" {
		cookies = c.params["cookies"]
	}
	for _, cookie := range gjson.ParseBytes(encode(cookies)).Array() {
		c.cookies.written[asWritten(c.cookieContext(), cookie)] = true
	}
	return nil
}

// sharedSitesCredentials has the browser ask any other site as a stranger.
func sharedSitesCredentials(c *call) error {
	if options, given := c.params["options"].(cdp.Params); given && !c.isSharedSite(c.cookieContext(), c.text("url")) {
		options["includeCredentials"] = false
	}
	return nil
}

func answerWithoutCookies(_ *call, result gjson.Result) string { return withoutCookies(result.Raw) }

// withoutOthersCookies is a request's event, less the cookies that a shared page exchanges with other sites.
func (s *Share) withoutOthersCookies(on *session, event cdp.Event) string {
	params, tab := event.Params, s.tabOf(event.Params.Get("frameId").Str)
	if on.target != nil {
		tab = on.target.tab
	}
	if tab == nil {
		return withoutCookies(params.Raw)
	}
	id := params.Get("requestId").Str
	foreign, known := on.foreign[id]
	switch event.Method {
	case "Network.requestWillBeSent", "Network.webSocketCreated", "Fetch.requestPaused", "Fetch.authRequired":
		address := cmp.Or(params.Get("request.url").Str, params.Get("url").Str)
		if params.Get("frameId").Str == tab.ID && cmp.Or(params.Get("type").Str, params.Get("resourceType").Str) == "Document" {
			s.cookies.show(tab.ContextID, address)
		}
		// Once any of its redirects has left the shared sites, since their events come in no fixed order.
		foreign = foreign || !s.isSharedSite(tab.ContextID, address)
		if known = true; strings.HasPrefix(event.Method, "Network.") {
			on.foreign[strings.Clone(id)] = foreign
		}
	case "Network.requestWillBeSentExtraInfo":
		others := func(cookie gjson.Result) bool { return !s.isSharedCookie(tab.ContextID, cookie) }
		foreign, known = slices.ContainsFunc(params.Get("associatedCookies.#.cookie").Array(), others), true
	}
	if foreign || !known {
		return withoutCookies(params.Raw)
	}
	return params.Raw
}

// withoutCookies takes out of an event the headers and lists that hold cookies.
func withoutCookies(params string) string {
	if !strings.Contains(strings.ToLower(params), "cookie") {
		return params
	}
	var event any
	decoder := json.NewDecoder(strings.NewReader(params))
	decoder.UseNumber()
	_ = decoder.Decode(&event) // The connection has checked it.
	return string(encode(dropCookies(event)))
}

func dropCookies(value any) any {
	isHeader := func(name any) bool {
		text, _ := name.(string)
		return strings.EqualFold(text, "cookie") || strings.EqualFold(text, "set-cookie")
	}
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			switch _, isText := member.(string); {
			// An issue's cookie is an object, which has no value.
			case (isHeader(name) && isText) || name == "headersText" || name == "requestHeadersText":
				delete(value, name)
			case name == "associatedCookies" || name == "blockedCookies" || name == "exemptedCookies":
				value[name] = []any{}
			case name == "rawCookieLine":
				line, _ := member.(string)
				value[name] = line[:strings.IndexByte(line, '=')+1]
			default:
				value[name] = dropCookies(member)
			}
		}
	case []any:
		return slices.DeleteFunc(value, func(each any) bool {
			header, _ := each.(map[string]any)
			return isHeader(header["name"])
		})
	}
	return value
}
