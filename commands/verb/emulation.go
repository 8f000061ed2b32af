package verb

import (
	"context"
	"net/http"
	"sync"

	"tabwire/cdp/emulate"
	"tabwire/cdp/tab"
	"tabwire/internal/fault"
	"tabwire/session"
)

// emulated is a tab on which this process emulates something.
type emulated struct {
	*emulate.Emulator
	// borrowed is the size of a person's tab before this process changed it.
	borrowed emulate.Window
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
	own := handle.Own()
	known, _ := e.emulated.LoadOrStore(handle.Tab, &emulated{Emulator: emulate.On(handle.Tab)})
	on := known.(*emulated)
	headers, err := e.openHeaders(ctx, on, emulation.Headers)
	if err != nil {
		return emulation, err
	}
	ctx, cancel := e.briefly(ctx)
	defer cancel()
	size, window := emulation.Size(), emulation.Window
	refit := own && (size != window.Size || window.TabID != handle.Tab.ID)
	// A tab is measured before any override, and put back after the last.
	switch {
	case size == (emulate.Size{}):
	case refit:
		window, err = window.Fit(ctx, handle.Tab, size)
	case !own && on.borrowed.TabID == "":
		on.borrowed, err = emulate.Measure(ctx, handle.Tab)
	}
	if err == nil {
		err = on.Set(ctx, emulation.Settings, headers)
	}
	if err == nil && refit && size == (emulate.Size{}) {
		window, err = window.Fit(ctx, handle.Tab, size)
	}
	if emulation.Window = window; !own {
		emulation.Window = emulate.Window{}
	}
	return emulation, err
}

func (e *Env) openHeaders(ctx context.Context, on *emulated, stored []session.ExtraHeader) (byOrigin map[string]http.Header, err error) {
	for _, header := range stored {
		var value string
		if known, ok := on.secrets.Load(header.Ref); ok {
			value = known.(string)
		} else if header.Ref == "" {
			value, err = e.Pool.Bookmarks.OpenHeader(ctx, header)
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

// leaveTabs undoes what the end of a connection would not, in tabs that are a person's.
func (p *Process) leaveTabs(ctx context.Context) {
	for open, known := range p.emulated.Range {
		if on := known.(*emulated); on.borrowed.Natural != (emulate.Size{}) {
			leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), reportGrace)
			_ = on.borrowed.Restore(leaving, open.(*tab.Tab)) // it may have been closed
			cancel()
		}
	}
}
