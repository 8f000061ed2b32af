package chrome

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"tabwire/cdp"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

// A proxy asks for its password before it looks a name up, and no server has this one.
const proxyProbeHost = "proxy-login.invalid"

// Proxy is the way out of a browser.
type Proxy struct {
	// URL may name a user, and never holds a password.
	URL string `json:"url,omitempty"`
	// Password is a secret's reference.
	Password string `json:"password,omitempty"`
	Bypass   string `json:"bypass,omitempty"`
}

// checked never repeats the URL, which may hold a password.
func (p Proxy) checked() (Proxy, error) {
	const example = "tabwire launch --proxy http://USER@HOST:PORT --proxy-password env://PROXY_PASSWORD"
	refuse := func(why string) (Proxy, error) {
		return Proxy{}, fault.New("bad_usage", "%s", why).WithHint(example)
	}
	if p.URL = strings.TrimSpace(p.URL); p.URL == "" {
		if p != (Proxy{}) {
			return refuse("--proxy-password and --proxy-bypass go with --proxy")
		}
		return p, nil
	}
	if !strings.Contains(p.URL, "://") {
		p.URL = "http://" + p.URL
	}
	// A Windows account is written DOMAIN\user.
	address, err := url.Parse(strings.ReplaceAll(p.URL, `\`, "%5C"))
	if err != nil || address.Hostname() == "" || strings.ContainsAny(address.Host, ",;=") || strings.Trim(address.Path, "/") != "" ||
		address.RawQuery+address.Fragment != "" || !slices.Contains([]string{"http", "https", "socks4", "socks5"}, address.Scheme) {
		return refuse("--proxy takes an http, https, socks4 or socks5 URL with a host and no path")
	}
	switch _, inURL := address.User.Password(); {
	case inURL:
		return refuse("the proxy's password is given by reference, since the profile keeps the URL")
	case address.User != nil && strings.HasPrefix(address.Scheme, "socks"):
		return refuse("Chromium cannot log in to a SOCKS proxy")
	case (address.User.Username() == "") != (p.Password == ""):
		return refuse("a proxy's login is a user in its URL together with --proxy-password")
	}
	address.Path = ""
	if p.URL = address.String(); p.Password != "" {
		p.Password, err = secret.Absolute(p.Password)
	}
	return p, err
}

func (p Proxy) parts() (server, user string) {
	address, err := url.Parse(p.URL)
	if err != nil {
		return p.URL, ""
	}
	return address.Scheme + "://" + address.Host, address.User.Username()
}

func (p Proxy) flags() (flags []string) {
	if server, _ := p.parts(); p.URL != "" {
		flags = append(flags, "--proxy-server="+server)
	}
	if p.Bypass != "" {
		flags = append(flags, "--proxy-bypass-list="+p.Bypass)
	}
	return flags
}

// LogIn gives the proxy's password to one browser context, or with "" to the main one. The browser then answers the
// proxy by itself for as long as it runs, with no command connected. asked is false if the proxy wanted no password.
func (p Proxy) LogIn(ctx context.Context, browser *cdp.Browser, contextID string) (asked bool, err error) {
	if p.Password == "" {
		return false, nil
	}
	password, err := secret.Resolve(ctx, p.Password)
	if err != nil {
		return false, fault.Reworded(err, "the proxy's password: ", "")
	}
	id, err := browser.NewHiddenTab(ctx, contextID)
	if err != nil {
		return false, err
	}
	defer func() { _ = browser.CloseTab(ctx, id) }()
	tab, err := browser.Attach(ctx, id)
	if err != nil {
		return false, err
	}
	defer tab.Close()
	return p.provokeChallenge(ctx, tab, password)
}

func (p Proxy) provokeChallenge(ctx context.Context, tab *cdp.Session, password string) (asked bool, err error) {
	server, user := p.parts()
	var challenges atomic.Int32
	defer tab.Listen(func(event cdp.Event) {
		request := cdp.Params{"requestId": event.Params.Get("requestId").Str}
		switch {
		case event.SessionID != tab.ID():
		case event.Method == "Fetch.requestPaused" && strings.Contains(event.Params.Get("request.url").Str, "://"+proxyProbeHost+"/"):
			tab.Send("Fetch.continueRequest", request)
		case event.Method == "Fetch.requestPaused":
			request["errorReason"] = "Aborted"
			tab.Send("Fetch.failRequest", request)
		case event.Method == "Fetch.authRequired":
			// One try only: more could lock the account.
			request["authChallengeResponse"] = cdp.Params{"response": "CancelAuth"}
			if event.Params.Get("authChallenge.source").Str == "Proxy" && challenges.Add(1) == 1 {
				request["authChallengeResponse"] = cdp.Params{"response": "ProvideCredentials", "username": user, "password": password}
			}
			tab.Send("Fetch.continueWithAuth", request)
		}
	})()
	if err := tab.Do(ctx, "Fetch.enable", cdp.Params{"handleAuthRequests": true}); err != nil {
		return false, err
	}
	// Some proxies take only tunnels, and some only plain requests.
	for _, scheme := range []string{"http", "https"} {
		result, err := tab.Call(ctx, "Page.navigate", cdp.Params{"url": scheme + "://" + proxyProbeHost + "/"})
		switch failure := result.Get("errorText").Str; {
		case fault.Is(err, "no_answer"):
			return false, fault.New("proxy_failed", "the proxy at %s does not answer in time", server).WithHint("check its address, or allow more time with --timeout")
		case err != nil:
			return false, err
		case challenges.Load() > 1:
			return true, fault.New("proxy_failed", "the proxy at %s refuses the password of %s", server, quote.Text(user)).
				WithHint("check the user, and the secret at %s", quote.Line(p.Password))
		case strings.Contains(failure, "ERR_PROXY_"):
			return false, fault.New("proxy_failed", "the proxy at %s cannot be used: %s", server, failure).
				WithHint("check its address; --ca-cert names the authority of an https proxy")
		case challenges.Load() == 1:
			return true, nil
		}
	}
	return false, nil
}
