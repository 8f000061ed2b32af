// Package clipboard reads and writes a browser's clipboard by pasting and copying in a hidden tab. That needs no
// permission, so no site is given one, and no page sees the content.
package clipboard

import (
	"context"
	_ "embed"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

const closeWithin = 5 * time.Second

//go:embed js/page/pad.js
var padScript string

// Content is what a clipboard holds.
type Content struct {
	Text  string   `json:"text"`
	Types []string `json:"types"`
}

// Read returns the clipboard's content.
func Read(ctx context.Context, browser *cdp.Browser) (Content, error) {
	return edit(ctx, browser, "", "paste")
}

// Write puts a text on the clipboard, and reads it back.
func Write(ctx context.Context, browser *cdp.Browser, text string) error {
	held, err := edit(ctx, browser, text, "copy", "paste")
	// Windows gives its own line ends.
	if err == nil && strings.ReplaceAll(held.Text, "\r\n", "\n") != strings.ReplaceAll(text, "\r\n", "\n") {
		return fault.New("unconfirmed", "the text was copied, but the clipboard holds something else").WithHint("try again; another program may be using it")
	}
	return err
}

// edit runs editing commands on a field that copies text, and returns what was pasted.
func edit(ctx context.Context, browser *cdp.Browser, text string, commands ...string) (Content, error) {
	id, err := browser.NewHiddenTab(ctx, "")
	if err != nil {
		return Content{}, err
	}
	defer func() {
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeWithin)
		defer cancel()
		_ = browser.CloseTab(closing, id) // It ends with the connection in any case.
	}()
	session, err := browser.Attach(ctx, id)
	if err != nil {
		return Content{}, err
	}
	defer session.Close()
	pad, err := session.NewObject(ctx, id, padScript, text)
	for _, command := range commands {
		if err == nil {
			err = session.Do(ctx, "Input.dispatchKeyEvent", cdp.Params{"type": "keyDown", "commands": []string{command}})
		}
	}
	if err != nil {
		return Content{}, err
	}
	pasted, err := pad.Call(ctx, "pasted")
	if err == nil && !pasted.IsObject() {
		err = fault.New("unconfirmed", "the browser did not paste, so what its clipboard holds is not known").WithHint("a policy of the browser may forbid it")
	}
	content := Content{Text: pasted.Get("text").Str, Types: []string{}}
	for _, kind := range pasted.Get("types").Array() {
		content.Types = append(content.Types, kind.Str)
	}
	return content, err
}
