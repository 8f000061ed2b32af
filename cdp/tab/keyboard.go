package tab

import (
	"cmp"
	"context"
	"slices"

	"tabwire/cdp"
)

// Press sends a chord as trusted key events to whatever has focus. All of it is sent at once, so that an
// interrupted command leaves no key held.
func (t *Tab) Press(ctx context.Context, chord ...Key) error {
	var calls []*cdp.Pending
	var held Modifiers
	pressed := slices.Clone(chord)
	for i, key := range pressed {
		if held&Shift != 0 {
			pressed[i] = key.withShift()
		}
		held |= key.modifier
		calls = append(calls, t.sendKey(pressed[i], held, true))
	}
	// A person's Enter comes up after the submit has begun. Any sooner, and a guard of unsaved changes takes it for an edit.
	if len(pressed) == 1 && pressed[0].Name == "Enter" {
		_ = cdp.WaitAll(ctx, calls...)
	}
	for _, key := range slices.Backward(pressed) {
		held &^= key.modifier
		calls = append(calls, t.sendKey(key, held, false))
	}
	return cdp.WaitAll(ctx, calls...)
}

// Insert replaces the selection with text in one edit, as an on-screen keyboard does. The key events around it
// serve pages that listen for keyup, and keep the field focused after this connection ends.
func (t *Tab) Insert(ctx context.Context, text string) error {
	const composing = 229
	key := Key{Name: "Unidentified", keyCode: composing}
	return cdp.WaitAll(ctx,
		t.sendKey(key, 0, true), t.Send("Input.insertText", cdp.Params{"text": text}), t.sendKey(key, 0, false))
}

func (t *Tab) sendKey(key Key, held Modifiers, down bool) *cdp.Pending {
	shortcut := held&^Shift != 0
	if key.shifted && !shortcut {
		held |= Shift
	}
	event := cdp.Params{"type": "keyUp", "key": key.Name, "windowsVirtualKeyCode": key.keyCode, "modifiers": held}
	if key.code != "" || key.text == "" || key.text == "\r" {
		event["code"] = cmp.Or(key.code, key.Name)
	}
	switch {
	case down && key.text != "" && !shortcut:
		event["type"], event["text"], event["unmodifiedText"] = "keyDown", key.text, key.text
	case down:
		event["type"] = "rawKeyDown"
		if command := macCommand(key, held); command != "" {
			event["commands"] = []string{command}
		}
	}
	return t.Send("Input.dispatchKeyEvent", event)
}

// macCommand names the edit behind a Command shortcut. On macOS the menu bar performs these, not the page.
func macCommand(key Key, held Modifiers) string {
	if held == Meta|Shift && key.code == "KeyZ" {
		return "redo"
	}
	if held != Meta {
		return ""
	}
	return map[string]string{"KeyA": "selectAll", "KeyC": "copy", "KeyX": "cut", "KeyV": "paste", "KeyZ": "undo"}[key.code]
}
