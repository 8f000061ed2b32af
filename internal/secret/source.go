package secret

import (
	"context"
	"strings"

	"tabwire/internal/fault"
)

// Source is a secret as a command is given it: by reference, or by value from a playbook's variable.
type Source struct {
	Ref   string
	Value string `json:"-"`
}

// UnmarshalText takes a reference.
func (s *Source) UnmarshalText(text []byte) error {
	*s = Source{Ref: string(text)}
	return Check(s.Ref)
}

// Given reports whether there is a secret to fetch.
func (s Source) Given() bool { return s != Source{} }

// Fetch returns the secret, which r masks from now on.
func (r *Redactor) Fetch(ctx context.Context, source Source) (value string, err error) {
	if value = source.Value; source.Ref != "" {
		value, err = Resolve(ctx, source.Ref)
	}
	r.Add(value)
	return value, err
}

// Header is a header whose value ends in a secret.
type Header struct {
	Name, Prefix, Ref string
}

// ParseHeader reads "Name: REF", or "Name: Bearer REF".
func ParseHeader(line string) (Header, error) {
	name, value, _ := strings.Cut(line, ":")
	value = strings.TrimSpace(value)
	scheme, _, _ := strings.Cut(value, "://")
	start := strings.LastIndexAny(scheme, " =") + 1
	header := Header{strings.TrimSpace(name), value[:start], value[start:]}
	if header.Name == "" || Check(header.Ref) != nil {
		return Header{}, fault.Usage("bad_secret_ref", "a secret header needs a name and a reference").
			WithHint("write it as 'Authorization: Bearer env://TOKEN'")
	}
	return header, nil
}
