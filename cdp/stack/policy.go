package stack

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
)

// policyAllows says whether a frame's Content-Security-Policy surely lets it connect to an address. The browser holds
// the request for a map to that, and would report a refusal to the site as the page's own fault.
func policyAllows(ctx context.Context, file File, address *url.URL) bool {
	if file.FrameID == "" {
		return true
	}
	tree := file.Session.Send("Page.getFrameTree", nil)
	status, err := file.Session.Call(ctx, "Network.getSecurityIsolationStatus", cdp.Params{"frameId": file.FrameID})
	frames, _ := tree.Wait(ctx)
	origin := originOf(frames, file.FrameID)
	return err == nil && !slices.ContainsFunc(status.Get("status.csp").Array(), func(policy gjson.Result) bool {
		return !allowsConnection(policy.Get("effectiveDirectives").Str, origin, address)
	})
}

func originOf(tree gjson.Result, frameID string) string {
	for _, frame := range cdp.FramesFrom(tree) {
		if frame.Get("id").Str == frameID {
			return frame.Get("securityOrigin").Str
		}
	}
	return ""
}

// allowsConnection knows only sources without a path or a partial wildcard.
func allowsConnection(policy, self string, address *url.URL) bool {
	directives := map[string][]string{}
	for directive := range strings.SplitSeq(strings.ToLower(policy), ";") {
		if words := strings.Fields(directive); len(words) > 0 {
			directives[words[0]] = words[1:]
		}
	}
	origin := address.Scheme + "://" + address.Host
	for _, name := range []string{"connect-src", "default-src"} {
		if sources, stated := directives[name]; stated {
			return slices.ContainsFunc(sources, func(source string) bool {
				return slices.Contains([]string{"*", address.Scheme + ":", origin, address.Host}, source) || (source == "'self'" && self == origin)
			})
		}
	}
	return true
}
