package session

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

// A credential that was typed out on a command line is no secret from whoever typed it, so output is left alone.
// The action log is sealed only with the key beside it and outlasts the browser, so a password is never in it, also
// when a later command repeats it. To be known again it is kept as a secret is, in a folder beside theirs.

const enteredSuffix = "-entered"

// Every logged command opens them all.
const maxEntered = 50

// Entered returns the latest credentials that SaveEntered was given for the tab's browser.
func (p *Pool) Entered(ctx context.Context, open *tab.Tab) ([]string, error) {
	return p.openKept(ctx, p.enteredFolder(open.Browser), open.Browser, func() (gjson.Result, error) { return listTargets(ctx, open) })
}

// SaveEntered keeps credentials for as long as the tab's browser runs.
func (p *Pool) SaveEntered(ctx context.Context, open *tab.Tab, values []string) error {
	if len(values) == 0 {
		return nil
	}
	targets, err := listTargets(ctx, open)
	if err != nil {
		return err
	}
	// A login's popup closes itself, and its password is then bound to another tab's context.
	contextID := targets.Get(`targetInfos.#(targetId=="` + open.ID + `").browserContextId`)
	if !contextID.Exists() {
		contextID = targets.Get("targetInfos.0.browserContextId")
	}
	folder := p.enteredFolder(open.Browser)
	for _, value := range values {
		if err := p.keep(ctx, keptPath(folder, open.Browser, contextID.Str, value), contextID.Str, value); err != nil {
			return err
		}
	}
	keepLatest(folder, maxEntered)
	return nil
}

func (p *Pool) enteredFolder(browser *cdp.Browser) string {
	return p.secretsFolder(browser) + enteredSuffix
}

// listTargets spares a second connection while the tab's own is there.
func listTargets(ctx context.Context, open *tab.Tab) (gjson.Result, error) {
	if targets, err := open.Call(ctx, "Target.getTargets", nil); err == nil {
		return targets, nil
	}
	return open.Browser.Call(ctx, "Target.getTargets", nil)
}

func keepLatest(folder string, count int) {
	files, _ := os.ReadDir(folder)
	if len(files) <= count {
		return
	}
	changed := func(file os.DirEntry) (at time.Time) {
		if info, err := file.Info(); err == nil {
			at = info.ModTime()
		}
		return at
	}
	slices.SortFunc(files, func(a, b os.DirEntry) int { return changed(b).Compare(changed(a)) })
	for _, file := range files[count:] {
		_ = os.Remove(filepath.Join(folder, file.Name()))
	}
}
