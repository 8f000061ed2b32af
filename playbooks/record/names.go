package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"tabwire/internal/secret"
	"tabwire/playbooks/draft"
	"tabwire/refs"
)

// fieldSecret names the secret that a field is for, or returns "".
func fieldSecret(field *refs.FieldKind) string {
	if field == nil {
		return ""
	}
	for _, text := range field.Words {
		words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		has := func(wanted ...string) bool {
			return slices.ContainsFunc(wanted, func(word string) bool { return slices.Contains(words, word) })
		}
		switch name := draft.SensitiveName(text); {
		case field.Hidden && (name == "" || name == "password"):
			continue
		case name != "":
			return name
		case has("pin", "mfa") || (has("code") && (len(words) == 1 || has("auth", "authentication", "authenticator", "sms", "digit", "login", "recovery", "backup", "access", "confirmation"))):
			return "code"
		case (has("cc") && has("csc", "exp", "num")) || has("iban", "ssn") || (has("card") && (len(words) == 1 || has("no", "num", "credit", "debit", "expiry", "code"))):
			return "card"
		case has("key") && has("access", "private", "license", "licence"):
			return "token"
		}
	}
	if field.Hidden {
		return "password"
	}
	return ""
}

// namesIn names each mask in a text.
func namesIn(masked string) (names []string) {
	before := strings.Split(masked, secret.Mask)
	for _, part := range before[:len(before)-1] {
		names = append(names, nameBefore(part))
	}
	return names
}

// nameBefore names a secret after the parameter or key that its text ends with.
func nameBefore(text string) string {
	key := strings.TrimRight(text, `=:"' `)
	switch {
	case strings.HasSuffix(text, "/"):
		return "token"
	case strings.HasSuffix(text, ":") && strings.Contains(text, "://") && !strings.ContainsAny(text, "?#"):
		return "password"
	case !strings.ContainsAny(text[len(key):], "=:"):
		return "secret"
	}
	key = strings.TrimRight(strings.TrimSuffix(key, ".value"), `"')]`)
	return variableName(key[strings.LastIndexAny(key, `?&#"' {(,;=.`)+1:])
}

func variableName(key string) string {
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	return cmp.Or(strings.Join(words, "_"), "secret")
}
