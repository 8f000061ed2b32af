package emulate

import (
	"context"
	"maps"

	"tabwire/cdp"
	"tabwire/cdp/intercept"
	"tabwire/internal/fault"
	"tabwire/internal/origin"
)

const placeRule = "emulated-place"

// permitPlace lets the sites that this tab visits ask where they are, until the connection ends. A permission for all
// origins would give the real position to every other tab.
func (e *Emulator) permitPlace(ctx context.Context, wanted bool) error {
	if !wanted {
		e.tab.Interceptor().Remove(placeRule)
		return nil
	}
	grant, err := e.tab.InContext(ctx, cdp.Params{"permission": cdp.Params{"name": "geolocation"}, "setting": "granted"})
	if fault.Is(err, "other_profile") {
		return nil // The permission would go to the main profile's tabs, and not to this one.
	}
	if err != nil {
		return err
	}
	info, err := e.tab.Info(ctx)
	if err != nil {
		return err
	}
	permit := func(address string) {
		params := maps.Clone(grant)
		if params["origin"] = origin.Of(address); params["origin"] != "" {
			e.tab.Send("Browser.setPermission", params)
		}
	}
	permit(info.URL)
	return e.tab.Intercept(ctx, intercept.Rule{Name: placeRule, Type: intercept.Document, Decide: func(request intercept.Request) intercept.Decision {
		if request.FrameID == e.tab.MainFrame() {
			permit(request.URL)
		}
		return intercept.Decision{}
	}})
}
