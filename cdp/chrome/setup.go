package chrome

import (
	"context"
	"os"
	"path/filepath"

	"tabwire/cdp"
	"tabwire/internal/fault"
)

// setUp applies the settings that only a running browser takes. No other command uses it until this is done.
func (inst *Instance) setUp(ctx context.Context) error {
	settings := inst.Settings
	if settings.Proxy.Password == "" && len(settings.Extensions)+len(settings.Certificates) == 0 {
		return nil
	}
	browser := cdp.NewBrowser(cdp.Loopback(inst.Port), nil)
	defer browser.Close()
	browser.SetHeadless(inst.Headless)
	version, err := browser.Version(ctx)
	if err != nil {
		return err
	}
	trusted, err := readTrust(settings.Certificates)
	if err != nil {
		return err
	}
	if len(trusted.authorities) > 0 && (version.IsHeadlessShell() || version.Before(readsAuthoritiesSince)) {
		return version.Lacks("take a certificate authority", readsAuthoritiesSince)
	}
	asked, err := settings.Proxy.LogIn(ctx, browser, "")
	if err != nil {
		return err
	}
	inst.ProxyUnasked = settings.Proxy.Password != "" && !asked
	for _, folder := range settings.Extensions {
		// Branded Chrome ignores --load-extension, and no build says whether that flag worked.
		_, err := browser.Call(ctx, "Extensions.loadUnpacked", cdp.Params{"path": folder, "enableInIncognito": true})
		switch {
		case cdp.Refused(err, "wasn't found", "not available", "Not allowed"):
			return version.Lacks("load an extension", loadsExtensionsSince)
		case cdp.Refused(err):
			return fault.New("bad_extension", "the extension in %s did not load: %w", folder, err).
				WithHint("mend it; a snap or Flatpak must be able to read its folder")
		case err != nil:
			return err
		}
	}
	return nil
}

// The oldest version that was seen to take Extensions.loadUnpacked over a websocket.
const loadsExtensionsSince = 150

func checkExtensions(folders []string) error {
	for _, folder := range folders {
		if _, err := os.Stat(filepath.Join(folder, "manifest.json")); err != nil {
			return fault.New("bad_extension", "%s is not a folder with a manifest.json", folder).
				WithHint("name an unpacked extension; a .crx or .zip must be unpacked first")
		}
	}
	return nil
}
