package commands

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"tabwire/cdp/request"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

type fetchCommand struct {
	URL    string `arg:"" name:"url" step:"url" help:"A URL, or a path on the tab's site."`
	Method string `short:"X" placeholder:"METHOD" help:"The HTTP method (default: GET, or POST with a body)."`
	MessageFlags
	SecretHeaderFlag
	Auth string `enum:"browser,browser-session,none" default:"browser" placeholder:"browser|none" help:"Send the browser's cookies, or none."`
	StatusFlag
}

func (c *fetchCommand) Run(ctx context.Context, env *Env) (Result, error) {
	asked, err := c.request()
	if err == nil {
		err = c.addTo(ctx, env, asked.Header)
	}
	if err != nil {
		return Result{}, err
	}
	client, address, err := env.client(ctx, c.URL)
	if err != nil {
		return Result{}, err
	}
	defer client.Close()
	asked.URL = address
	response, err := client.Do(ctx, asked)
	if err != nil {
		return Result{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes+1))
	if err != nil {
		return Result{}, err
	}
	if len(body) > maxBodyBytes {
		return Result{}, fault.Failed("too_large", "the answer is over the limit of %d MB", maxBodyBytes>>20).
			WithHint("tabwire download --url %s", quote.Shell(secret.MaskURL(address)))
	}
	return fetched(response, body), c.Check(response.Status)
}

func (c *fetchCommand) request() (request.Request, error) {
	header, body, err := c.message()
	asked := request.Request{Method: strings.ToUpper(c.Method), Header: header, Body: body, Anonymous: c.Auth == "none"}
	if asked.Method == "" && body != nil {
		asked.Method = http.MethodPost
	}
	asked.Method = cmp.Or(asked.Method, http.MethodGet)
	switch {
	case err != nil:
	case !isToken(asked.Method) || slices.Contains([]string{"CONNECT", "TRACE", "TRACK"}, asked.Method):
		err = fault.Usage("bad_usage", "a browser cannot send the method %s", quote.Text(c.Method)).WithHint("use one such as GET, POST, PUT, PATCH or DELETE")
	case body != nil && (asked.Method == http.MethodGet || asked.Method == http.MethodHead):
		err = fault.Usage("bad_usage", "a %s request has no body", asked.Method).WithHint("use --method POST, or put the values in the URL")
	case header.Get("Host") != "" || header.Get("Content-Length") != "":
		err = fault.Usage("bad_header", "the browser sets Host and Content-Length itself").WithHint("leave that header out")
	}
	return asked, err
}

// fetched has the body alone as its text, so that it can be piped.
func fetched(response *request.Response, body []byte) Result {
	headers := headerObject(response.Header)
	for name := range headers {
		if secret.SensitiveHeader(name) {
			headers[name] = secret.Mask
		}
	}
	result := Result{Data: Data{"url": secret.MaskURL(response.URL), "status": response.Status, "headers": headers, "size": len(body)}}
	contentType := response.Header.Get("Content-Type")
	text, isText := request.Text(body, contentType)
	if !isText {
		result.Text = fmt.Sprintf("status %d: %d bytes of %s, which are not text; tabwire download --url saves them",
			response.Status, len(body), quote.Line(cmp.Or(contentType, "no stated type")))
		result.Data["body_base64"], result.Value = body, body
		return result
	}
	result.Text, result.Value = quote.Block(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n")), text
	if json.Valid([]byte(text)) && !strings.HasPrefix(contentType, "text/csv") {
		result.Value = json.RawMessage(text)
	}
	if result.Data["body"] = result.Value; text == "" {
		result.Text = fmt.Sprintf("status %d, no body", response.Status)
	}
	return result
}

// client returns what makes requests with the tab's login, and the whole URL for one that was typed.
func (e *Env) client(ctx context.Context, typed string) (*request.Client, string, error) {
	address, err := wholeURL(typed)
	if err != nil {
		return nil, "", err
	}
	page, err := e.Page(ctx)
	if address != "" && fault.Is(err, "no_tab") && e.Options.Choice().ByBookmark() {
		if err = e.UseLiveTab(ctx); err == nil {
			page, err = e.Page(ctx)
		}
	}
	if err != nil {
		return nil, "", err
	}
	frame := page.Scope()
	// Asking the page first also tells a stuck tab from a slow server.
	facts, err := frame.Facts(ctx)
	if err != nil {
		return nil, "", err
	}
	if address == "" {
		base, err := url.Parse(facts.URL)
		if err == nil {
			base, err = base.Parse(strings.TrimSpace(typed))
		}
		if err != nil || !request.IsWeb(base.String()) {
			return nil, "", fault.Usage("bad_url", "%s is no path on the tab's page, %s", quote.Text(typed), quote.Line(quote.Clip(facts.URL, 100))).
				WithHint("give a whole URL, or go to the site first")
		}
		address = base.String()
	}
	if err := e.MaySendTo(address); err != nil {
		return nil, "", err
	}
	return request.New(page.Tab, frame.Session, frame.ID), address, nil
}

// wholeURL completes a URL or a bare host. It returns "" for a path, which is relative to the page.
func wholeURL(typed string) (address string, err error) {
	typed = strings.TrimSpace(typed)
	first := typed[:strings.IndexAny(typed+"/", "/?#")]
	if typed != "" && (strings.Trim(first, ".") == "" || (first != "localhost" && !strings.ContainsAny(first, ".:"))) {
		return "", nil
	}
	if address, err = tab.Address(typed); err != nil || strings.HasPrefix(address, "blob:") || strings.HasPrefix(address, "data:") {
		return address, err
	}
	if !request.IsWeb(address) {
		return "", fault.Usage("bad_url", "%s is not an http or https URL", quote.Text(typed)).WithHint("give a whole URL, or a path that starts with /")
	}
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		return "", fault.Usage("bad_url", "a browser sends no request whose URL holds a login").WithHint("pass it in an Authorization header")
	}
	return address, nil
}
