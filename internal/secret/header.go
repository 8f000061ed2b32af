package secret

import (
	"strings"

	"tabwire/internal/fault"
)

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
		return Header{}, fault.New("bad_secret_ref", "a secret header needs a name and a reference").
			WithHint("write it as 'Authorization: Bearer env://TOKEN'")
	}
	return header, nil
}
