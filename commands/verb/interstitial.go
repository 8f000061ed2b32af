package verb

import (
	"context"
	"strings"

	"tabwire/internal/quote"
	"tabwire/refs/interstitial"
)

// noteInterstitial adds to a navigation's result whether it met a wall. A page that cannot be asked has none to report.
func (e *Env) noteInterstitial(ctx context.Context, result *Result, status int) {
	if result.Data == nil || result.Data["view_error"] != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, ElementTimeout)
	defer cancel()
	wall, _ := interstitial.Detect(ctx, e.page, status)
	result.Data["auth_wall"], result.Data["challenge"], result.Data["blocked"] = wall.Login, wall.Challenge, wall.Blocked
	if !wall.Found() {
		return
	}
	url, _ := result.Data["url"].(string)
	name, hint := interstitialWords(wall, url)
	result.Data["wall"], result.Data["hint"] = wall.Reason, hint
	result.Text = name + ": " + wall.Reason + "\nhint: " + hint + "\n" + result.Text
}

func interstitialWords(wall interstitial.Kind, url string) (name, hint string) {
	// A login page's query is long, and often holds a token.
	url, _, _ = strings.Cut(url, "?")
	switch {
	case wall.Challenge && !wall.Login:
		return "bot challenge", "tabwire auth " + quote.Shell(url) + "    # a person solves it; tabwire does not"
	case wall.Login:
		return "login wall", "fill in the form, or let a person: tabwire auth " + quote.Shell(url)
	}
	return "blocked", "tabwire screenshot shows what is there; try again later, or ask a person"
}

// MetInterstitial reports whether a navigation ended at something that only a login or a person gets past.
func MetInterstitial(result Result) bool {
	return result.Data["auth_wall"] == true || result.Data["challenge"] == true
}
