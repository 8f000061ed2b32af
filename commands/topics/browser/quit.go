package browser

import (
	"context"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/chrome"
	"tabwire/commands/act"
	"tabwire/commands/verb"
)

type quitCommand struct{}

type quitData struct {
	Profile string `json:"profile"`
	Closed  bool   `json:"closed"`
}

func (*quitCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	profile, err := managedProfile(env)
	if err != nil {
		return verb.Result{}, err
	}
	if err := askBeforeQuitting(ctx, env, profile); err != nil {
		return verb.Result{}, err
	}
	wasRunning, err := env.Pool.Quit(ctx, profile)
	text := "closed the browser of profile " + profile.Name
	if !wasRunning {
		text = "the browser of profile " + profile.Name + " was not running"
		for _, other := range chrome.Profiles(env.Home) {
			if _, running, _ := other.Running(ctx); running {
				text += "\nthat of " + other.Name + " is: " + other.Command("quit")
			}
		}
	}
	return verb.ResultUnless(err, text, quitData{Profile: profile.Name, Closed: wasRunning})
}

// askBeforeQuitting is needed because the browser asks no page when it is told to close.
func askBeforeQuitting(ctx context.Context, env *verb.Env, profile chrome.Profile) error {
	listing, cancel := context.WithTimeout(ctx, min(verb.ElementTimeout, time.Until(env.Deadline)/3))
	defer cancel()
	// Quit deals with a browser that is gone or stuck.
	inst, running, _ := profile.Running(listing)
	if !running {
		return nil
	}
	browser := env.Pool.BrowserAt(cdp.Loopback(inst.Port))
	tabs, _ := browser.Tabs(listing)
	_, err := act.AskToLeave(ctx, env, browser, tabs)
	return err
}
