package session

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"tabwire/cdp"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/internal/seal"
	"tabwire/internal/secret"
)

// A page can show a secret long after the process that typed it has ended, so later ones must know it to mask it.
// Each is kept in a file sealed with the id of its browser context: 128 random bits that the browser makes at its
// start and holds in memory. When the browser ends, the files become noise.
//
// The path is secrets/PORT/ENDPOINT-CONTEXT-VALUE, in digests, and for a short secret -PAGE. One browser has many
// addresses but one port, and a command on a browser that was given no secret pays for one missing folder.

const secretsFolder = "secrets"

// Remember makes every later command on the tab's browser mask value.
func (p *Pool) Remember(ctx context.Context, open *tab.Tab, value string) error {
	contextID, err := open.ContextID(ctx)
	if err != nil {
		return err
	}
	path := keptPath(p.secretsFolder(open.Browser), open.Browser, contextID, value)
	if secret.DependsOnPage(value) {
		path += pageSuffix(ctx, open)
	}
	// Where a gateway has several browsers at one address, another worker takes the file for stale and deletes it.
	p.opened.Store(path, value)
	return p.keep(ctx, path, contextID, value)
}

// GivenToPage returns the short secrets that were given to the tab on the page that it shows.
func (p *Pool) GivenToPage(ctx context.Context, open *tab.Tab) (values []string) {
	here := sync.OnceValue(func() string { return pageSuffix(ctx, open) })
	p.opened.Range(func(key, value any) bool {
		folder, name := filepath.Split(key.(string))
		// One whose page is not known, as none was in version 1, may be on any.
		if filepath.Clean(folder) == p.secretsFolder(open.Browser) && secret.DependsOnPage(value.(string)) &&
			(strings.Count(name, "-") == 2 || strings.HasSuffix(name, here())) {
			values = append(values, value.(string))
		}
		return true
	})
	return values
}

// pageSuffix is "" if the tab does not say where it is.
func pageSuffix(ctx context.Context, open *tab.Tab) string {
	info, err := open.Info(ctx)
	if err != nil {
		return ""
	}
	return "-" + digest(open.ID+info.URL[:strings.IndexAny(info.URL+"?", "?#")])
}

// recall gives the redactor the secrets that earlier commands gave to a browser.
func (p *Pool) recall(ctx context.Context, browser *cdp.Browser) error {
	values, err := p.openKept(ctx, p.secretsFolder(browser), browser, func() (gjson.Result, error) {
		return browser.Call(ctx, "Target.getTargets", nil)
	})
	for _, value := range values {
		p.Secrets.AddEarlier(value)
	}
	return unlessGone(err)
}

func keptPath(folder string, browser *cdp.Browser, contextID, value string) string {
	return filepath.Join(folder, strings.Join([]string{digest(browser.Endpoint.String()), digest(contextID), digest(contextID + value)}, "-"))
}

func (p *Pool) keep(ctx context.Context, path, contextID, value string) error {
	if touch(path) == nil {
		return nil
	}
	sealed, err := seal.Keys{Home: p.Bookmarks.Home, Binding: contextID}.Seal(ctx, seal.ByKey, []byte(value))
	if err != nil {
		return err
	}
	return home.Write(path, sealed)
}

// openKept returns the values in a folder whose contexts still live, and deletes the browser's others.
// It asks for the browser's targets only if there is a file to open.
func (p *Pool) openKept(ctx context.Context, folder string, browser *cdp.Browser, targets func() (gjson.Result, error)) (values []string, err error) {
	files, _ := os.ReadDir(folder)
	var contexts map[string]string
	for _, file := range files {
		path, parts := filepath.Join(folder, file.Name()), strings.Split(file.Name(), "-")
		if value, opened := p.opened.Load(path); opened {
			values = append(values, value.(string))
			continue
		}
		if len(parts) < 3 || len(parts[2]) != len(parts[0]) {
			continue
		}
		if contexts == nil {
			listing, err := targets()
			if err != nil {
				return values, err
			}
			contexts = map[string]string{}
			for _, id := range listing.Get("targetInfos.#.browserContextId").Array() {
				contexts[digest(id.Str)] = id.Str
			}
		}
		if contextID, lives := contexts[parts[1]]; lives {
			value, err := p.openFile(ctx, path, contextID)
			if err != nil {
				return values, err
			}
			if value != "" {
				values = append(values, value)
			}
		} else if parts[0] == digest(browser.Endpoint.String()) {
			_ = os.Remove(path)
		}
	}
	if contexts != nil && len(values) > 0 {
		_ = touch(folder) // They are needed for as long as the browser runs.
	}
	return values, nil
}

func (p *Pool) openFile(ctx context.Context, path, contextID string) (string, error) {
	value, err := home.Read(path)
	if errors.Is(err, fs.ErrNotExist) { // Another command has just dropped it.
		return "", nil
	}
	if err == nil {
		value, err = seal.Keys{Home: p.Bookmarks.Home, Binding: contextID}.Open(ctx, path, value)
	}
	if err != nil {
		return "", fault.New("secrets_unreadable", "the secrets typed into this browser cannot be masked: %w", err).
			WithHint("restart the browser, or delete %s to go on without masking", filepath.Dir(path))
	}
	p.opened.Store(path, string(value))
	return string(value), nil
}

// unlessGone leaves a browser that is not there to the caller, which has the better words for it.
func unlessGone(err error) error {
	if fault.Is(err, "no_browser", "bad_endpoint") {
		return nil
	}
	return err
}

// forgetSecrets deletes what was kept for a browser that has ended.
func (p *Pool) forgetSecrets(browser *cdp.Browser) {
	for _, folder := range []string{p.secretsFolder(browser), p.enteredFolder(browser)} {
		files, _ := os.ReadDir(folder)
		for _, file := range files {
			if strings.HasPrefix(file.Name(), digest(browser.Endpoint.String())) {
				_ = os.Remove(filepath.Join(folder, file.Name()))
			}
		}
		_ = os.Remove(folder) // It stays if another machine's browser has this port.
	}
}

func (p *Pool) secretsFolder(browser *cdp.Browser) string {
	host := browser.Endpoint.Host()
	return p.Bookmarks.Home.Path(secretsFolder, digest(host[strings.LastIndexByte(host, ':')+1:]))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
