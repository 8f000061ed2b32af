package session

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"tabwire/cdp"
	"tabwire/cdp/emulate"
)

// Emulation is what every command of a session applies to a tab.
type Emulation struct {
	emulate.Settings
	Headers []ExtraHeader  `json:"headers,omitempty"`
	Window  emulate.Window `json:"window,omitzero"`
	// Passkeys are those that the virtual authenticator has made or was given. They stay while it is off.
	Passkeys []emulate.Passkey `json:"passkeys,omitempty"`
}

// ExtraHeader is added to the requests for one origin. It has a value, or a prefix and a secret's reference.
type ExtraHeader struct {
	Origin string `json:"origin"`
	Name   string `json:"name"`
	Value  string `json:"value,omitempty"`
	Prefix string `json:"prefix,omitempty"`
	Ref    string `json:"ref,omitempty"`
}

// Empty reports whether there is nothing to apply or to undo.
func (e Emulation) Empty() bool {
	return reflect.ValueOf(e.Settings).IsZero() && len(e.Headers)+len(e.Passkeys) == 0 && e.Window == (emulate.Window{})
}

// SetHeaders puts each header in place of its like. One with no value only takes that away.
func (e *Emulation) SetHeaders(headers []ExtraHeader) {
	e.Headers = slices.Clone(e.Headers)
	for _, header := range headers {
		e.Headers = slices.DeleteFunc(e.Headers, func(old ExtraHeader) bool { return old.Origin == header.Origin && old.Name == header.Name })
		if header.Value != "" || header.Ref != "" {
			e.Headers = append(e.Headers, header)
		}
	}
}

// EmulationKey says which of the bookmark's emulations is this tab's. That under the empty key goes with the bookmark
// to whichever tab it is on; a tab that -m or -t picked has its own, under its id.
func (h Handle) EmulationKey() string {
	if h.Tab == nil || h.Bookmarked() {
		return ""
	}
	return h.Tab.ID
}

// SetEmulation stores an emulation, or drops an empty one.
func (b *Bookmark) SetEmulation(key string, emulation Emulation) {
	changed := map[string]Emulation{}
	maps.Copy(changed, b.Emulation)
	if changed[key] = emulation; emulation.Empty() {
		delete(changed, key)
	}
	b.Emulation = changed
}

// ForgetClosedTabs drops the emulations of tabs that -m or -t picked, and that the browser no longer has.
func (b *Bookmark) ForgetClosedTabs(ctx context.Context, browser *cdp.Browser) error {
	tabs, err := browser.Tabs(ctx)
	maps.DeleteFunc(b.Emulation, func(key string, _ Emulation) bool {
		return err == nil && key != "" && !slices.ContainsFunc(tabs, func(each cdp.Target) bool { return each.ID == key })
	})
	return err
}
