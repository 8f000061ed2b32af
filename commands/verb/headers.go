package verb

import (
	"context"
	"net/http"
	"strings"
	"unicode"

	"tabwire/internal/fault"
	"tabwire/internal/secret"
)

// ParseHeaders reads "Name: value" lines. An error never repeats a value, which may be a token.
func ParseHeaders(lines []string) (http.Header, error) {
	header := http.Header{}
	for i, line := range lines {
		name, value, found := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !found || !IsToken(name) || strings.ContainsFunc(value, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
			return nil, fault.Usage("bad_header", "header %d is not a name, a colon and a value on one line", i+1).
				WithHint("write it as in --header 'Accept: application/json'")
		}
		header.Add(name, value)
	}
	return header, nil
}

// IsToken reports whether a word can be a method or a header's name.
func IsToken(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) })
}

// SecretHeaderFlag gives headers whose values are never shown.
type SecretHeaderFlag struct {
	SecretHeader []string `sep:"none" step:"-" placeholder:"'NAME: REF'" help:"Add a header that ends in a secret, as in 'Authorization: Bearer env://TOKEN'. Repeatable."`
}

func (f SecretHeaderFlag) AddTo(ctx context.Context, env *Env, headers http.Header) error {
	for _, line := range f.SecretHeader {
		header, err := secret.ParseHeader(line)
		if err != nil {
			return err
		}
		value, err := env.Secret(ctx, header.Ref)
		if err != nil {
			return err
		}
		if !IsToken(header.Name) || strings.ContainsAny(header.Prefix+value, "\r\n\x00") {
			return fault.Usage("bad_header", "a secret header needs a plain name and a value on one line").WithHint("store the value alone")
		}
		env.Entrust(value)
		headers.Add(header.Name, header.Prefix+value)
	}
	return nil
}
