package tab

import (
	"cmp"
	"context"
	"slices"
	"unicode"
	"unicode/utf8"

	"tabwire/cdp"
)

// Press sends a chord as trusted key events to whatever has focus. All of it is sent at once, so that an
// interrupted command leaves no key held.
func (t *Tab) Press(ctx context.Context, chord ...Key) error {
	var calls []*cdp.Pending
	var held Modifiers
	pressed, err := t.ResolveChord(ctx, chord)
	if err != nil {
		return err
	}
	edits := slices.ContainsFunc(pressed, func(key Key) bool { return key.edits || key.modifier == Meta })
	for i, key := range pressed {
		if held&Shift != 0 {
			pressed[i] = key.withShift()
		}
		held |= key.modifier
		pressed[i].edits = edits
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

// Insert replaces the selection with text in one edit, as an input method does: its key goes down unidentified, and
// comes up as the last letter or digit. That serves pages that filter when such a key comes up.
func (t *Tab) Insert(ctx context.Context, text string) error {
	const composing = 229
	down := Key{Name: "Unidentified", keyCode: composing}
	up := down
	if last, _ := utf8.DecodeLastRuneInString(text); unicode.IsLetter(last) || unicode.IsDigit(last) {
		up = KeyFor(last)
	}
	return cdp.WaitAll(ctx,
		t.sendKey(down, 0, true), t.Send("Input.insertText", cdp.Params{"text": text}), t.sendKey(up, 0, false))
}

// KeepFocus lets the element that has focus keep it after this connection ends. The browser grants that only after a
// key event, and a system key without a character never reaches the page.
func (t *Tab) KeepFocus(ctx context.Context) error {
	return t.Do(ctx, "Input.dispatchKeyEvent", cdp.Params{"type": "char", "isSystemKey": true})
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
	if key.location == numpad {
		event["isKeypad"] = true
	} else if key.location != 0 {
		event["location"] = key.location
	}
	switch {
	case down && key.text != "" && !shortcut:
		event["type"], event["text"], event["unmodifiedText"] = "keyDown", key.text, key.text
	case down:
		event["type"] = "rawKeyDown"
		if command := editCommand(key, held); command != "" {
			event["commands"] = []string{command}
		}
	}
	return t.Send("Input.dispatchKeyEvent", event)
}

// editCommand names the edit behind a shortcut. On macOS the menu bar performs these, not the page; and an emulated
// device's shortcut means nothing to the browser's own system.
func editCommand(key Key, held Modifiers) string {
	if with := held &^ Shift; !key.edits || (with != Meta && with != Control) {
		return ""
	}
	if held&Shift != 0 {
		return map[string]string{"KeyZ": "redo"}[key.code]
	}
	return map[string]string{"KeyA": "selectAll", "KeyC": "copy", "KeyX": "cut", "KeyV": "paste", "KeyZ": "undo"}[key.code]
}
