package verb

import (
	"context"
	"net/http"
	"sync"

	"tabwire/cdp/emulate"
	"tabwire/internal/fault"
	"tabwire/session"
)

// emulated is a tab on which this process emulates something.
type emulated struct {
	*emulate.Emulator
	// secrets keeps what references gave, as a batch must not run a password manager for each of its steps.
	secrets sync.Map
}

// emulate applies what the bookmark holds for the tab. It costs nothing if that is nothing.
func (e *Env) emulate(ctx context.Context, handle session.Handle) error {
	key := handle.EmulationKey()
	stored := handle.Bookmark.Emulation[key]
	if _, earlier := e.emulated.Load(handle.Tab); (stored.Empty() && !earlier) || e.Verb.Name == "emulate" {
		return nil
	}
	applied, err := e.ApplyEmulation(ctx, handle, stored)
	if err != nil || applied.Window == stored.Window {
		return err
	}
	_, err = e.Pool.Bookmarks.Update(ctx, handle.Bookmark.Name, func(bookmark *session.Bookmark) error {
		latest := bookmark.Emulation[key]
		latest.Window = applied.Window
		bookmark.SetEmulation(key, latest)
		return nil
	})
	return err
}

// ApplyEmulation makes a tab emulate, and returns the emulation with the window that it was given.
func (e *Env) ApplyEmulation(ctx context.Context, handle session.Handle, emulation session.Emulation) (session.Emulation, error) {
	known, _ := e.emulated.LoadOrStore(handle.Tab, &emulated{Emulator: emulate.On(handle.Tab, handle.Own())})
	on := known.(*emulated)
	headers, err := e.openHeaders(ctx, on, emulation.Headers)
	if err != nil {
		return emulation, err
	}
	ctx, cancel := e.briefly(ctx)
	defer cancel()
	emulation.Window, err = on.Set(ctx, emulation.Settings, headers, emulation.Window)
	return emulation, err
}

func (e *Env) openHeaders(ctx context.Context, on *emulated, stored []session.ExtraHeader) (byOrigin map[string]http.Header, err error) {
	for _, header := range stored {
		var value string
		if known, ok := on.secrets.Load(header.Ref); ok {
			value = known.(string)
		} else if header.Ref == "" {
			value = header.Value
		} else if value, err = e.Secret(ctx, header.Ref); err == nil {
			on.secrets.Store(header.Ref, value)
		}
		if err != nil {
			failure := Reworded(err, "the session's emulated header "+header.Name+" has no value: ", "")
			return nil, failure.WithHint("%s; or drop it: tabwire emulate --reset", fault.From(err).Hint)
		}
		if byOrigin == nil {
			byOrigin = map[string]http.Header{}
		}
		if byOrigin[header.Origin] == nil {
			byOrigin[header.Origin] = http.Header{}
		}
		byOrigin[header.Origin].Set(header.Name, header.Prefix+value)
	}
	return byOrigin, nil
}
