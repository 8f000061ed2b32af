package logins

import (
	"context"

	"tabwire/cdp/emulate"
	"tabwire/commands/verb"
	"tabwire/session"
)

// passkeysFor lists the session's virtual passkeys that these origins can ask for.
func passkeysFor(env *verb.Env, handle session.Handle, origins []string) (keys []emulate.Passkey, err error) {
	if err := env.Tabs.KeepPasskeys(&handle); err != nil {
		return nil, err
	}
	bookmark, err := env.Pool.Bookmarks.Load(handle.Bookmark.Name)
	for _, key := range bookmark.Emulation[handle.EmulationKey()].Passkeys {
		if key.ServesAny(origins) {
			keys = append(keys, key)
		}
	}
	return keys, err
}

// givePasskeys puts a login's passkeys into the session's virtual authenticator, and switches that on.
func givePasskeys(ctx context.Context, env *verb.Env, keys []emulate.Passkey) error {
	if len(keys) == 0 {
		return nil
	}
	ctx, cancel := env.StartClock(ctx, verb.LongClock)
	defer cancel()
	if err := env.UseLiveTab(ctx); err != nil {
		return err
	}
	handle, key := *env.Handle, env.Handle.EmulationKey()
	_, err := env.Pool.Bookmarks.Update(ctx, handle.Bookmark.Name, func(bookmark *session.Bookmark) (err error) {
		emulation := bookmark.Emulation[key]
		// An authenticator that this process has filled already must forget the others.
		emulation.Passkey = false
		if emulation, err = env.Tabs.Emulate(ctx, handle, emulation, env.Setup()); err != nil {
			return err
		}
		emulation.Passkey, emulation.Passkeys = true, emulate.InPlaceOf(emulation.Passkeys, keys)
		emulation, err = env.Tabs.Emulate(ctx, handle, emulation, env.Setup())
		bookmark.SetEmulation(key, emulation)
		return err
	})
	return err
}
