package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"tabwire/internal/secret"
	"tabwire/playbooks"
)

// isCharacter tells a key that enters text, such as a or Shift+KeyA, from one such as Enter or Control+a.
func isCharacter(chord string) bool {
	key := strings.ToLower(chord)
	for _, modifier := range []string{"shift+", "altgraph+", "alt+"} {
		key = strings.TrimPrefix(key, modifier)
	}
	commands := "enter return tab escape esc backspace delete del home end pageup pagedown insert up down left right"
	isCommand := slices.Contains(strings.Fields(commands), key) || strings.HasPrefix(key, "arrow") || strings.Index(key, "+") > 0
	return utf8.RuneCountInString(key) == 1 || !isCommand
}

// joinSecretKeys makes one step of a secret that was pressed key by key, corrections included.
func joinSecretKeys(entries []Entry) (joined []Entry) {
	typing := false
	for _, entry := range entries {
		pressed := entry.OK && entry.Traits.Has(playbooks.PressesKey)
		field := cmp.Or(entry.text("selector"), entry.Focus)
		isSecret := pressed && entry.Masked["key"] != nil
		corrects := pressed && slices.Contains([]string{"backspace", "delete", "arrowleft", "arrowright", "home", "end"}, strings.ToLower(entry.text("key")))
		// The boxes of a code pass the focus on by themselves.
		continues := typing && (field == joined[len(joined)-1].text("selector") || slices.Equal(entry.Masked["key"], []string{"code"}))
		switch {
		case continues && (isSecret || corrects):
			last := &joined[len(joined)-1]
			last.URL, last.Navigated, last.Evidence = entry.URL, entry.Navigated, entry.Evidence
			continue
		case isSecret:
			entry.Action, entry.Traits, entry.Args = "fill", 0, map[string]any{"selector": field, "value": secret.Mask}
			entry.Masked = map[string][]string{"value": entry.Masked["key"]}
		}
		if entry.OK {
			typing = isSecret
		}
		if entry.OK || !typing {
			joined = append(joined, entry)
		}
	}
	return joined
}
