package storage

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strings"
	"time"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/session/cookies"
)

// A listing shows this much of each value; get shows all of one.
const listedValueChars = 100

type cookiesListCommand struct {
	SiteFlags
	All bool `xor:"site" help:"List the cookies of every site."`
}

type cookiesData struct {
	Cookies []cookies.Cookie `json:"cookies"`
}

func (c *cookiesListCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	site, err := c.site(ctx, env)
	if err != nil {
		return verb.Result{}, err
	}
	found, err := cookies.List(ctx, site.tab, site.scope, site.allowedCookies(env))
	if err != nil {
		return verb.Result{}, err
	}
	lines := make([]string, len(found))
	for i, cookie := range found {
		lines[i] = quote.Line(cookie.Name) + "=" + quote.Text(quote.Clip(cookie.Value, listedValueChars)) + " " + cookieAttributes(cookie)
	}
	return verb.Result{Text: cmp.Or(strings.Join(lines, "\n"), "no cookies for "+site.name), Data: cookiesData{Cookies: found}, Value: found}, nil
}

func (c *cookiesListCommand) site(ctx context.Context, env *verb.Env) (cookieSite, error) {
	if !c.All {
		return c.SiteFlags.site(ctx, env)
	}
	handle, err := env.Tab(ctx)
	return cookieSite{tab: handle.Tab, name: "any site", scope: func(cookies.Cookie) bool { return true }}, err
}

func cookieAttributes(cookie cookies.Cookie) string {
	words := []string{quote.Line(cookie.Domain + cookie.Path)}
	add := func(has bool, word string) {
		if has {
			words = append(words, word)
		}
	}
	add(cookie.Secure, "secure")
	add(cookie.HTTPOnly, "http-only")
	add(cookie.SameSite != "", "same-site="+strings.ToLower(cookie.SameSite))
	add(cookie.PartitionKey != nil, "partitioned")
	add(cookie.Expires > 0, "expires="+cookie.Ends().Format(time.RFC3339))
	return strings.Join(words, " ")
}

// NamedCookie picks a site's cookies by name.
type NamedCookie struct {
	Name string `arg:"" help:"The cookie's name."`
	Path string `placeholder:"PATH" help:"Only the cookie with this path."`
	SiteFlags
}

func (n NamedCookie) matches(cookie cookies.Cookie) bool {
	return cookie.Name == n.Name && (n.Path == "" || cookie.Path == n.Path)
}

func (n NamedCookie) missing(site cookieSite) error {
	return fault.New("not_found", "%s has no cookie %s", site.name, quote.Text(n.Name)).WithHint("tabwire cookies list")
}

type cookiesGetCommand struct{ NamedCookie }

type cookieData struct {
	Value  string         `json:"value"`
	Cookie cookies.Cookie `json:"cookie"`
}

func (c *cookiesGetCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	site, err := c.site(ctx, env)
	if err != nil {
		return verb.Result{}, err
	}
	found, err := cookies.List(ctx, site.tab, site.scope, site.allowedCookies(env), c.matches)
	if err != nil || len(found) == 0 {
		return verb.Result{}, cmp.Or(err, c.missing(site))
	}
	var places strings.Builder
	differ := false
	for _, cookie := range found {
		places.WriteString("\n  " + cookieAttributes(cookie))
		differ = differ || cookie.Value != found[0].Value
	}
	if differ {
		return verb.Result{}, fault.New("ambiguous", "%d cookies are named %s:%s", len(found), quote.Text(c.Name), &places).
			WithHint("pick one with --path or --domain, or see them all with tabwire cookies list")
	}
	return verb.Result{Text: quote.Line(found[0].Value), Data: cookieData{Value: found[0].Value, Cookie: found[0]}, Value: found[0].Value}, nil
}

type cookiesSetCommand struct {
	Name  string `arg:"" help:"The cookie's name."`
	Value string `arg:"" help:"Its value."`
	SiteFlags
	Path     string        `default:"/" placeholder:"PATH" help:"Send it only under this path (default: /)."`
	Expires  verb.Duration `placeholder:"DURATION" help:"Keep it this long, as in 720h (default: until the browser quits)."`
	Secure   bool          `help:"Send it over TLS only."`
	HTTPOnly bool          `name:"http-only" help:"Hide it from the page's scripts."`
	SameSite string        `enum:",strict,lax,none,Strict,Lax,None" default:"" placeholder:"strict|lax|none" help:"When other sites' requests carry it."`
}

type setCookieData struct {
	Name   string `json:"name"`
	Domain string `json:"domain"`
	Path   string `json:"path"`
}

func (c *cookiesSetCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	site, err := c.site(ctx, env)
	if err == nil {
		err = env.MaySendTo(cmp.Or(site.origin, "https://"+site.name))
	}
	if err != nil {
		return verb.Result{}, err
	}
	cookie := cookies.Cookie{Name: c.Name, Value: c.Value, Path: c.Path, HTTPOnly: c.HTTPOnly}
	if c.SameSite != "" {
		cookie.SameSite = strings.ToUpper(c.SameSite[:1]) + c.SameSite[1:]
	}
	// The browser takes these only as secure cookies.
	cookie.Secure = c.Secure || cookie.SameSite == "None" || strings.HasPrefix(c.Name, "__Secure-") || strings.HasPrefix(c.Name, "__Host-")
	if c.Expires > 0 {
		cookie.Expires = float64(time.Now().Add(time.Duration(c.Expires)).Unix())
	}
	if c.Domain != "" {
		if cookie.Domain = site.name; strings.Contains(site.name, ".") && net.ParseIP(site.name) == nil {
			cookie.Domain = "." + site.name
		}
	}
	cookie, err = cookies.Set(ctx, site.tab, site.origin, cookie)
	return verb.ResultUnless(err, "set cookie "+quote.Line(c.Name)+" for "+cookieAttributes(cookie), setCookieData{Name: c.Name, Domain: cookie.Domain, Path: cookie.Path})
}

type cookiesDeleteCommand struct{ NamedCookie }

func (c *cookiesDeleteCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return c.deleteCookies(ctx, env, c.matches)
}

type cookiesClearCommand struct{ SiteFlags }

func (c *cookiesClearCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	return c.deleteCookies(ctx, env, func(cookies.Cookie) bool { return true })
}

type deletedData struct {
	Deleted int `json:"deleted"`
}

// deleteCookies succeeds when there are none to delete, and says so: a script that logs out may run twice.
func (f SiteFlags) deleteCookies(ctx context.Context, env *verb.Env, which cookies.Scope) (verb.Result, error) {
	site, err := f.site(ctx, env)
	if err != nil {
		return verb.Result{}, err
	}
	gone, err := cookies.Delete(ctx, site.tab, site.scope, site.allowedCookies(env), which)
	return verb.ResultUnless(err, fmt.Sprintf("deleted %s of %s", verb.Counted(len(gone), "cookie"), site.name), deletedData{Deleted: len(gone)})
}
