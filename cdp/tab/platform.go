package tab

import (
	"context"
	"slices"
	"strings"

	"tabwire/cdp"
)

// shortcutKey is the key that ControlOrMeta stands for. That follows the system which the page sees: the browser's, which
// need not be this one, or an emulated device's. Editors choose their shortcuts by the same name.
func (t *Tab) shortcutKey(ctx context.Context) (Key, error) {
	answer, err := t.Call(ctx, "Runtime.evaluate", cdp.Params{"expression": "navigator.platform"})
	name := "Control"
	if platform := answer.Get("result.value").Str; strings.HasPrefix(platform, "Mac") || strings.HasPrefix(platform, "iP") {
		name = "Meta"
	}
	key, _ := parseKey(name)
	key.edits = true
	return key, err
}

// ResolveChord puts the right key in the place of ControlOrMeta. Any other chord costs no call.
func (t *Tab) ResolveChord(ctx context.Context, chord Chord) (resolved Chord, err error) {
	resolved = slices.Clone(chord)
	for i, key := range resolved {
		if key.modifier == controlOrMeta && err == nil {
			resolved[i], err = t.shortcutKey(ctx)
		}
	}
	return resolved, err
}

// ResolveModifiers is ResolveChord for keys held during a click.
func (t *Tab) ResolveModifiers(ctx context.Context, held Modifiers) (Modifiers, error) {
	if held&controlOrMeta == 0 {
		return held, nil
	}
	key, err := t.shortcutKey(ctx)
	return held&^controlOrMeta | key.modifier, err
}
