package cookies

import (
	"context"

	"tabwire/cdp"
	"tabwire/cdp/tab"
)

// CheckShared fails for a site whose cookies tabwire share leaves out of every list, where they would pass for none.
func CheckShared(ctx context.Context, open *tab.Tab, address string) error {
	if !open.Browser.Endpoint.IsShared() {
		return nil
	}
	return open.Do(ctx, "Network.getCookies", cdp.Params{"urls": []string{address}})
}
