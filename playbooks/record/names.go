package record

import (
	"cmp"
	"strings"
	"unicode"

	"tabwire/internal/credential"
	"tabwire/internal/secret"
	"tabwire/refs"
)

// SecretName names the variable for a value that went into a field with these labels and attributes, or returns "" if
// it is no credential.
func SecretName(value string, words ...string) string {
	name := fieldSecret(&refs.FieldKind{Words: words})
	if found := credential.InText(value); name == "" && len(found) > 0 {
		return variableName(found[0].Name)
	}
	return name
}

// fieldSecret names the secret that a field is for, or returns "".
func fieldSecret(field *refs.FieldKind) string {
	if field == nil {
		return ""
	}
	for _, text := range field.Words {
		// A password field's id may say password while its label says what it is for.
		if kind := credential.ByName(text, credential.InField); kind != "" && (kind != credential.Password || !field.Hidden) {
			return string(kind)
		}
	}
	if field.Hidden {
		return string(credential.Password)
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
	return cmp.Or(strings.Join(words, "_"), string(credential.ByName(key, credential.InParameter)), "secret")
}
