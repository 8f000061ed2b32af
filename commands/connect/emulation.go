package connect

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
	secrets  sync.Map
	passkeys passkeyWriter
}

// emulateStored applies what the bookmark holds for the tab. It costs nothing if that is nothing.
func (t *Tabs) emulateStored(ctx context.Context, handle session.Handle, setup Setup) error {
	key := handle.EmulationKey()
	stored := handle.Bookmark.Emulation[key]
	if _, earlier := t.emulated.Load(handle.Tab); stored.Empty() && !earlier {
		return nil
	}
	applied, err := t.Emulate(ctx, handle, stored, setup)
	if err != nil || applied.Window == stored.Window {
		return err
	}
	_, err = t.pool.Bookmarks.Update(ctx, handle.Bookmark.Name, func(bookmark *session.Bookmark) error {
		latest := bookmark.Emulation[key]
		latest.Window = applied.Window
		bookmark.SetEmulation(key, latest)
		return nil
	})
	return err
}

// StartedUnemulated reports, once, that a command works in a page that loaded without the clock and the init scripts.
func (t *Tabs) StartedUnemulated(handle session.Handle, setup Setup) bool {
	known, emulates := t.emulated.Load(handle.Tab)
	return emulates && known.(*emulated).TakeLateStart() && !setup.leavesPage(handle)
}

// Emulate makes a tab emulate, and returns the emulation with the window that it was given.
func (t *Tabs) Emulate(ctx context.Context, handle session.Handle, emulation session.Emulation, setup Setup) (session.Emulation, error) {
	key := handle.EmulationKey()
	known, _ := t.emulated.LoadOrStore(handle.Tab, &emulated{
		Emulator: emulate.On(handle.Tab, handle.Own()), passkeys: passkeyWriter{bookmarks: t.pool.Bookmarks, name: handle.Bookmark.Name, key: key},
	})
	on := known.(*emulated)
	if setup.SetsEmulation {
		on.Inherit(handle.Bookmark.Emulation[key].Settings)
	}
	headers, err := on.headers(ctx, emulation.Headers, setup)
	if err != nil {
		return emulation, err
	}
	ctx, cancel := context.WithTimeout(ctx, setup.Timeout)
	defer cancel()
	emulation.Window, err = on.Set(ctx, emulation.Settings, headers, emulation.Window)
	if setup.SetsEmulation {
		on.TakeLateStart() // Its own answer says when they begin.
	}
	if err == nil {
		err = on.SetPasskeys(ctx, emulation.Passkey, emulation.Passkeys, on.passkeys.note)
	}
	return emulation, err
}

func (on *emulated) headers(ctx context.Context, stored []session.ExtraHeader, setup Setup) (byOrigin map[string]http.Header, err error) {
	for _, header := range stored {
		var value string
		if known, ok := on.secrets.Load(header.Ref); ok {
			value = known.(string)
		} else if header.Ref == "" {
			value = header.Value
		} else if value, err = setup.Secret(ctx, header.Ref); err == nil {
			on.secrets.Store(header.Ref, value)
		}
		if err != nil {
			failure := fault.Reworded(err, "the session's emulated header "+header.Name+" has no value: ", "")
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
