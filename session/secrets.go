package session

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/seal"
)

// A page can show a secret long after the process that typed it has ended, so later ones must know it to mask it.
// Each is kept in a file sealed with the id of its browser context: 128 random bits that the browser makes at its
// start and holds in memory. When the browser ends, the files become noise.
//
// The path is secrets/PORT/ENDPOINT-CONTEXT-VALUE, in digests. One browser has many addresses but one port, and a
// command on a browser that was given no secret pays for one missing folder.

// Remember makes every later command on the tab's browser mask value.
func (p *Pool) Remember(ctx context.Context, open *tab.Tab, value string) error {
	contextID, err := open.ContextID(ctx)
	if err != nil {
		return err
	}
	name := strings.Join([]string{digest(open.Browser.Endpoint.String()), digest(contextID), digest(contextID + value)}, "-")
	path := filepath.Join(p.secretsFolder(open.Browser), name)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	sealed, err := seal.Keys{Home: p.Bookmarks.Home, Binding: contextID}.Seal(ctx, seal.ByKey, []byte(value))
	if err != nil {
		return err
	}
	p.pruneSecrets()
	return home.Write(path, sealed)
}

// recall gives the redactor the secrets that earlier commands gave to a browser.
func (p *Pool) recall(ctx context.Context, browser *cdp.Browser) error {
	folder := p.secretsFolder(browser)
	files, _ := os.ReadDir(folder)
	var contexts map[string]string
	for _, file := range files {
		path, parts := filepath.Join(folder, file.Name()), strings.Split(file.Name(), "-")
		if _, known := p.recalled.Load(path); known || len(parts) != 3 || len(parts[2]) != len(parts[0]) {
			continue
		}
		if contexts == nil {
			listing, err := browser.Call(ctx, "Target.getTargets", nil)
			if err != nil {
				return unlessGone(err)
			}
			contexts = map[string]string{}
			for _, id := range listing.Get("targetInfos.#.browserContextId").Array() {
				contexts[digest(id.Str)] = id.Str
			}
		}
		if contextID, lives := contexts[parts[1]]; lives {
			if err := p.recallFile(ctx, path, contextID); err != nil {
				return err
			}
		} else if parts[0] == digest(browser.Endpoint.String()) {
			_ = os.Remove(path)
		}
	}
	return nil
}

func (p *Pool) recallFile(ctx context.Context, path, contextID string) error {
	value, err := os.ReadFile(path)
	if err == nil {
		value, err = seal.Keys{Home: p.Bookmarks.Home, Binding: contextID}.Open(ctx, path, value)
	}
	if err != nil {
		return fault.Failed("secrets_unreadable", "the secrets typed into this browser cannot be masked: %w", err).
			WithHint("restart the browser, or delete %s to go on without masking", filepath.Dir(path))
	}
	p.Secrets.Add(string(value))
	p.recalled.Store(path, true)
	return nil
}

// unlessGone leaves a browser that is not there to the caller, which has the better words for it.
func unlessGone(err error) error {
	if fault.Is(err, "no_browser", "bad_endpoint") {
		return nil
	}
	return err
}

// pruneSecrets clears the folders of browsers that were never reached again.
func (p *Pool) pruneSecrets() {
	folders, _ := os.ReadDir(p.Bookmarks.Home.Path("secrets"))
	for _, folder := range folders {
		if info, err := folder.Info(); err == nil && time.Since(info.ModTime()) > ledgerKeptFor {
			_ = os.RemoveAll(p.Bookmarks.Home.Path("secrets", folder.Name()))
		}
	}
}

func (p *Pool) secretsFolder(browser *cdp.Browser) string {
	host := browser.Endpoint.Host()
	return p.Bookmarks.Home.Path("secrets", digest(host[strings.LastIndexByte(host, ':')+1:]))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
