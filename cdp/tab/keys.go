package tab

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/suggest"
)

// Modifiers is a set of held keys, as the protocol counts them.
type Modifiers int

// The modifier keys.
const (
	Alt Modifiers = 1 << iota
	Control
	Meta
	Shift
	// controlOrMeta is never sent: a tab resolves it first.
	controlOrMeta
)

// Key is one key of a US keyboard.
type Key struct {
	Name     string // KeyboardEvent.key
	code     string
	keyCode  int
	text     string
	modifier Modifiers // what holding this key adds
	shifted  bool      // whether its character needs Shift
	edits    bool      // whether it stands for ControlOrMeta, and so edits on any system
	location int       // KeyboardEvent.location
}

// The locations of keys that a keyboard has twice.
const (
	leftSide = 1 + iota
	rightSide
	numpad
)

// Chord is keys that are pressed in order and released in reverse, such as Control+a.
type Chord []Key

func (c Chord) String() string {
	names := make([]string, len(c))
	for i, key := range c {
		if names[i] = key.Name; key.Name == " " {
			names[i] = "Space"
		}
	}
	return strings.Join(names, "+")
}

var namedKeys = [...]struct {
	key     Key
	aliases string
}{
	{Key{Name: "Enter", keyCode: 13, text: "\r"}, "return"},
	{Key{Name: "Tab", keyCode: 9}, ""},
	{Key{Name: "Escape", keyCode: 27}, "esc"},
	{Key{Name: "Backspace", keyCode: 8}, ""},
	{Key{Name: "Delete", keyCode: 46}, "del"},
	{Key{Name: "Insert", keyCode: 45}, "ins"},
	{Key{Name: " ", code: "Space", keyCode: 32, text: " "}, "space spacebar"},
	{Key{Name: "PageUp", keyCode: 33}, "pgup"},
	{Key{Name: "PageDown", keyCode: 34}, "pgdn"},
	{Key{Name: "End", keyCode: 35}, ""},
	{Key{Name: "Home", keyCode: 36}, ""},
	{Key{Name: "ArrowLeft", keyCode: 37}, "left"},
	{Key{Name: "ArrowUp", keyCode: 38}, "up"},
	{Key{Name: "ArrowRight", keyCode: 39}, "right"},
	{Key{Name: "ArrowDown", keyCode: 40}, "down"},
	{Key{Name: "CapsLock", keyCode: 20}, ""},
	{Key{Name: "ContextMenu", keyCode: 93}, ""},
	{Key{Name: "Shift", code: "ShiftLeft", keyCode: 16, modifier: Shift, location: leftSide}, ""},
	{Key{Name: "Control", code: "ControlLeft", keyCode: 17, modifier: Control, location: leftSide}, "ctrl"},
	{Key{Name: "Alt", code: "AltLeft", keyCode: 18, modifier: Alt, location: leftSide}, "option"},
	{Key{Name: "Meta", code: "MetaLeft", keyCode: 91, modifier: Meta, location: leftSide}, "cmd command super win"},
}

// punctuation has each key's plain and shifted character.
var punctuation = [...]struct {
	characters, code string
	keyCode          int
}{
	{";:", "Semicolon", 186}, {"=+", "Equal", 187}, {",<", "Comma", 188}, {"-_", "Minus", 189},
	{".>", "Period", 190}, {"/?", "Slash", 191}, {"`~", "Backquote", 192}, {"[{", "BracketLeft", 219},
	{`\|`, "Backslash", 220}, {"]}", "BracketRight", 221}, {`'"`, "Quote", 222},
}

const shiftedDigits = ")!@#$%^&*("

// ParseChord reads a key or chord: Enter, a, Control+Shift+k, Control++.
func ParseChord(text string) (Chord, error) {
	var chord Chord
	for rest := text; ; {
		name, after, more := rest, "", false
		// The first character is never a separator, so that the plus key can be named.
		if at := strings.IndexByte(rest[min(1, len(rest)):], '+'); at >= 0 {
			name, after, more = rest[:at+1], rest[at+2:], true
		}
		key, err := parseKey(name)
		if err != nil {
			return nil, err
		}
		if chord = append(chord, key); !more {
			return chord, nil
		}
		rest = after
	}
}

// ParseModifiers reads the names of held keys, apart by commas or plus signs.
func ParseModifiers(text string) (Modifiers, error) {
	var held Modifiers
	for _, name := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '+' || r == ' ' }) {
		key, err := parseKey(name)
		if err != nil || key.modifier == 0 {
			return 0, fault.New("bad_key", "%s is not a modifier", quote.Text(name)).
				WithHint("use Alt, Control, Meta or Shift, as in --modifiers Control,Shift")
		}
		held |= key.modifier
	}
	return held, nil
}

func parseKey(name string) (Key, error) {
	if r, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) {
		return KeyFor(r), nil
	}
	lower := strings.ToLower(name)
	if lower == "controlormeta" || lower == "mod" {
		return Key{Name: "ControlOrMeta", modifier: controlOrMeta}, nil
	}
	var known []string
	for _, each := range namedKeys {
		if lower == strings.ToLower(each.key.Name) || (lower != "" && strings.Contains(" "+each.aliases+" ", " "+lower+" ")) {
			return each.key, nil
		}
		known = append(known, each.key.Name)
	}
	if key, found := locatedKey(lower); found {
		return key, nil
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(lower, "f")); err == nil && lower[0] == 'f' && n >= 1 && n <= 24 {
		return Key{Name: "F" + strconv.Itoa(n), keyCode: 111 + n}, nil
	}
	for _, prefix := range []string{"key", "digit"} {
		if character, ok := strings.CutPrefix(lower, prefix); ok && len(character) == 1 {
			return KeyFor(rune(character[0])), nil
		}
	}
	failure := fault.New("bad_key", "there is no key named %s", quote.Text(name))
	if nearest := suggest.Nearest(name, known); nearest != "" {
		return Key{}, failure.WithHint("tabwire press %s", nearest)
	}
	return Key{}, failure.WithHint("name one key or chord, such as Enter or ControlOrMeta+a; for text use tabwire type")
}

// locatedKey reads a code such as ShiftRight, Numpad7 or NumpadEnter, in lower case.
func locatedKey(code string) (key Key, found bool) {
	for _, each := range namedKeys {
		key = each.key
		switch name := strings.ToLower(key.Name); {
		case key.modifier != 0 && code == name+"left":
			return key, true
		case key.modifier != 0 && code == name+"right":
			key.code, key.location = key.Name+"Right", rightSide
			return key, true
		case name == "enter" && code == "numpadenter":
			key.code, key.location = "NumpadEnter", numpad
			return key, true
		}
	}
	const numpadZero = 96
	digit, found := strings.CutPrefix(code, "numpad")
	if !found || len(digit) != 1 || digit[0] < '0' || digit[0] > '9' {
		return Key{}, false
	}
	return Key{Name: digit, code: "Numpad" + digit, keyCode: numpadZero + int(digit[0]-'0'), text: digit, location: numpad}, true
}

// KeyFor returns the key that types a character.
func KeyFor(r rune) Key {
	key := Key{Name: string(r), text: string(r)}
	switch upper := unicode.ToUpper(r); {
	case r == '\n' || r == '\r':
		return namedKeys[0].key
	case r == '\t':
		return namedKeys[1].key
	case r == ' ':
		key.code, key.keyCode = "Space", ' '
	case r < utf8.RuneSelf && unicode.IsLetter(r):
		key.code, key.keyCode, key.shifted = "Key"+string(upper), int(upper), r == upper
	case r >= '0' && r <= '9':
		key.code, key.keyCode = "Digit"+string(r), int(r)
	case strings.ContainsRune(shiftedDigits, r):
		digit := strings.IndexRune(shiftedDigits, r)
		key.code, key.keyCode, key.shifted = "Digit"+strconv.Itoa(digit), '0'+digit, true
	}
	for _, each := range punctuation {
		if at := strings.IndexRune(each.characters, r); at >= 0 {
			key.code, key.keyCode, key.shifted = each.code, each.keyCode, at == 1
		}
	}
	return key
}

// withShift returns what the key types while Shift is held.
func (k Key) withShift() Key {
	if len(k.Name) != 1 || k.shifted {
		return k
	}
	r := rune(k.Name[0])
	if r >= '0' && r <= '9' {
		return KeyFor(rune(shiftedDigits[r-'0']))
	}
	for _, each := range punctuation {
		if each.code == k.code {
			return KeyFor(rune(each.characters[1]))
		}
	}
	return KeyFor(unicode.ToUpper(r))
}
