package network

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"
	"strings"

	"tabwire/cdp/request"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

type fetchCommand struct {
	URL    string `arg:"" name:"url" step:"url" help:"A URL, or a path on the tab's site."`
	Method string `short:"X" placeholder:"METHOD" help:"The HTTP method (default: GET, or POST with a body)."`
	MessageFlags
	verb.SecretHeaderFlag
	Auth string `enum:"browser,browser-session,none" default:"browser" placeholder:"browser|none" help:"Send the browser's cookies, or none."`
	verb.StatusFlag
}

func (c *fetchCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	asked, err := c.request()
	if err == nil {
		err = c.AddTo(ctx, env, asked.Header)
	}
	if err != nil {
		return verb.Result{}, err
	}
	client, address, err := ClientFor(ctx, env, c.URL)
	if err != nil {
		return verb.Result{}, err
	}
	defer client.Close()
	asked.URL = address
	response, err := client.Do(ctx, asked)
	if err != nil {
		return verb.Result{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes+1))
	if err != nil {
		return verb.Result{}, err
	}
	if len(body) > maxBodyBytes {
		return verb.Result{}, fault.New("too_large", "the answer is over the limit of %d MB", maxBodyBytes>>20).
			WithHint("tabwire download --url %s", quote.Shell(secret.MaskURL(address)))
	}
	result, err := fetched(env, response, body)
	return result, cmp.Or(c.Check(response.Status), err)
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
	case !request.IsToken(asked.Method) || slices.Contains([]string{"CONNECT", "TRACE", "TRACK"}, asked.Method):
		err = fault.New("bad_usage", "a browser cannot send the method %s", quote.Text(c.Method)).WithHint("use one such as GET, POST, PUT, PATCH or DELETE")
	case body != nil && (asked.Method == http.MethodGet || asked.Method == http.MethodHead):
		err = fault.New("bad_usage", "a %s request has no body", asked.Method).WithHint("use --method POST, or put the values in the URL")
	case header.Get("Host") != "" || header.Get("Content-Length") != "":
		err = fault.New("bad_header", "the browser sets Host and Content-Length itself").WithHint("leave that header out")
	}
	return asked, err
}

func fetchMayWrite(values playbooks.Values) bool {
	method := strings.ToUpper(vars.Text(values["method"]))
	return values["body"] != nil || values["body_file"] != nil || (values["method"] != nil && method != http.MethodGet && method != http.MethodHead)
}
