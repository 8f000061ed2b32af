package act

import (
	"context"
	"strings"

	"tabwire/commands/report"
	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/interstitial"
)

// addInterstitial adds to a navigation's result whether it met one. A page that cannot be asked has none to report.
func addInterstitial(ctx context.Context, env *verb.Env, prefetched refs.Prefetched, result *verb.Result) {
	page, err := env.Page(ctx)
	if err != nil || result.Report.Location == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, verb.ElementTimeout)
	defer cancel()
	defer page.Use(prefetched)()
	kind, _ := interstitial.Detect(ctx, page, result.Report.Status)
	met := &report.Interstitial{Login: kind.Login, Challenge: kind.Challenge, Blocked: kind.Blocked, Reason: kind.Reason}
	if result.Report.Interstitial = met; !kind.Found() {
		return
	}
	name, hint := interstitialWords(kind, result.Report.URL)
	lines := name + ": " + kind.Reason + "\n"
	// A hint says what to do next, which a playbook has settled.
	if met.Hint = hint; env.Step == nil {
		lines += "hint: " + hint + "\n"
	}
	result.Text = lines + result.Text
}

func interstitialWords(kind interstitial.Kind, url string) (name, hint string) {
	// A login page's query is long, and often holds a token.
	url, _, _ = strings.Cut(url, "?")
	switch {
	case kind.Challenge && !kind.Login:
		return "bot challenge", "tabwire auth " + quote.Shell(url) + "    # a person solves it; tabwire does not"
	case kind.Login:
		return "login wall", "fill in the form, or let a person: tabwire auth " + quote.Shell(url)
	}
	return "blocked", "tabwire screenshot shows what is there; try again later, or ask a person"
}
