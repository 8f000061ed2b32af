package player

import (
	"strings"

	"tabwire/cdp/request"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/replay"
)

// keepToWeb refuses a URL that a page had a say in, unless it leads to http or https.
func (x *Executor) keepToWeb(call replay.Call) error {
	for _, key := range call.PageURLs {
		typed := call.Values.Text(key)
		onSite := call.Verb.Traits.Has(playbooks.TakesSitePath) && !strings.Contains(typed[:strings.IndexAny(typed+"/", "/?#")], ":")
		if address, _ := tab.Address(typed); !onSite && !request.IsWeb(address) {
			shown := quote.Text(quote.Clip(secret.MaskURL(x.env.Secrets.Redact(typed)), summaryLimit))
			return fault.New("bad_value", "%s comes from a page, and such a URL may lead only to http and https", shown).
				WithHint("if it is a path on the site, give the playbook a base_url")
		}
	}
	return nil
}
