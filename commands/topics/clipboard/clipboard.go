package clipboard

import (
	"context"
	"strings"
	"unicode/utf8"

	"tabwire/cdp"
	"tabwire/cdp/clipboard"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
)

// SystemFlag allows the use of a clipboard that is a person's too.
type SystemFlag struct {
	System bool `step:"local" help:"Go on in a browser on a screen, whose clipboard is the system's and may hold the person's own text."`
}

// browser returns one whose clipboard the command may use. A headless browser has a clipboard of its own.
func (f SystemFlag) browser(ctx context.Context, env *verb.Env, harm string) (*cdp.Browser, error) {
	handle, err := env.Tab(ctx)
	if err == nil {
		err = env.Tabs.RefuseIfPaused(handle)
	}
	if err != nil {
		return nil, err
	}
	headless, err := handle.Tab.Browser.Headless(ctx)
	if err == nil && !headless && !f.System {
		err = fault.New("shared_clipboard", "this browser's clipboard is the system's, so this could %s what the person has copied", harm).
			WithHint("add --system if they agree; a headless browser has a clipboard of its own")
	}
	return handle.Tab.Browser, err
}

type getCommand struct{ SystemFlag }

func (c *getCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	browser, err := c.browser(ctx, env, "show")
	if err != nil {
		return verb.Result{}, err
	}
	held, err := clipboard.Read(ctx, browser)
	if err != nil {
		return verb.Result{}, err
	}
	if held.Text == "" && len(held.Types) > 0 && held.Types[0] != "text/plain" {
		return verb.Result{}, fault.New("not_text", "the clipboard holds no plain text, only %s", quote.Line(quote.Clip(strings.Join(held.Types, ", "), 200))).
			WithHint("tabwire press ControlOrMeta+v    # pastes it into the page")
	}
	return verb.Result{Text: quote.Block(held.Text), Data: held, Value: held.Text}, nil
}

type setCommand struct {
	Value string `arg:"" help:"The text."`
	SystemFlag
}

type setData struct {
	Length int `json:"length"`
}

func (c *setCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	// Any site can be given a paste, so a playbook's secret would not stay with the origins named for it.
	if env.MaySendTo("") != nil {
		return verb.Result{}, fault.New("origin_not_allowed", "a secret on the clipboard could reach any site").WithHint("enter it with a fill step")
	}
	browser, err := c.browser(ctx, env, "replace")
	if err == nil {
		err = clipboard.Write(ctx, browser, c.Value)
	}
	length := utf8.RuneCountInString(c.Value)
	return verb.ResultUnless(err, "copied "+verb.Counted(length, "character"), setData{length})
}
