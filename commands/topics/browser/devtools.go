package browser

import (
	"context"
	"net/url"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

type devtoolsCommand struct{}

type devtoolsData struct {
	ID  string `json:"id"`
	URL string `json:"url"`
}

func (*devtoolsCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	handle, err := env.Tab(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	endpoint := handle.Tab.Browser.Endpoint
	secure, servesPages := strings.CutPrefix(endpoint.String(), "http")
	if !servesPages || !endpoint.Plain() {
		return verb.Result{}, fault.New("no_inspector", "the browser at %s has no inspector that a plain URL opens", endpoint).
			WithHint("tabwire show    # then press F12 in its window")
	}
	scheme, _, _ := strings.Cut("ws"+secure, ":")
	address := endpoint.String() + "/devtools/inspector.html?" + scheme + "=" + endpoint.Host() + "/devtools/page/" + url.PathEscape(handle.Tab.ID)
	return verb.Result{Text: address, Data: devtoolsData{ID: handle.Tab.ID, URL: address}, Value: address}, nil
}
