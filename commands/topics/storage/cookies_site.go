package storage

import (
	"cmp"
	"context"
	"strings"

	"tabwire/cdp/allowlist"
	"tabwire/cdp/tab"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/internal/quote"
	"tabwire/session/cookies"
)

// SiteFlags name another site than the tab's.
type SiteFlags struct {
	URL    string `name:"url" xor:"site" step:"url" help:"Use this address's site, not the tab's."`
	Domain string `xor:"site" placeholder:"NAME" help:"Use this domain and its subdomains."`
}

// cookieSite is the site that a command on cookies keeps to.
type cookieSite struct {
	tab    *tab.Tab
	origin string // empty with --domain
	name   string
	scope  cookies.Scope
}

func (f SiteFlags) site(ctx context.Context, env *verb.Env) (site cookieSite, err error) {
	domain, address := strings.ToLower(strings.TrimLeft(f.Domain, "*.")), ""
	if f.Domain != "" && (domain == "" || strings.ContainsAny(domain, "/: ")) {
		return site, fault.New("bad_domain", "%s is not a domain", quote.Text(f.Domain)).WithHint("write --domain example.com, or give a whole address as --url")
	}
	if f.URL != "" {
		if address, err = tab.Address(f.URL); err != nil {
			return site, err
		}
	}
	page, err := env.Page(ctx)
	if err != nil {
		return site, err
	}
	if site.tab = page.Tab; domain != "" {
		site.name, site.scope = domain, cookies.OfDomain(domain)
		if !env.Allowed.AllowsHost(domain) {
			err = env.Allowed.Check("https://" + domain)
		}
		return site, cmp.Or(err, cookies.CheckShared(ctx, site.tab, "https://"+domain))
	}
	if address == "" {
		facts, err := page.Scope().Facts(ctx)
		if address = facts.URL; err != nil {
			return site, err
		}
	}
	if site.origin = origin.Of(address); site.origin == "" {
		return site, fault.New("no_site", "%s is on no site, and so has no cookies", quote.Line(quote.Clip(address, 100))).
			WithHint("tabwire goto URL    # or name the site with --url or --domain")
	}
	site.name, site.scope = allowlist.Site(site.origin), cookies.OfPage(site.origin)
	return site, cmp.Or(env.Allowed.Check(site.origin), cookies.CheckShared(ctx, site.tab, site.origin))
}

// allowedCookies leaves out what --domain and --all would reach beyond the allowed domains.
func (s cookieSite) allowedCookies(env *verb.Env) cookies.Scope {
	return func(cookie cookies.Cookie) bool { return s.origin != "" || env.Allowed.AllowsHost(cookie.Host()) }
}
