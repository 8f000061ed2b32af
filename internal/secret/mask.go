package secret

import "tabwire/internal/credential"

// MaskURL masks the credentials in an address. The rest keeps its spelling.
func MaskURL(address string) string { return masked(address, credential.InURL(address)) }

// MaskHeader masks the credentials in a header's value.
func MaskHeader(name, value string) string { return masked(value, credential.InHeader(name, value)) }

func masked(text string, matches []credential.Match) string {
	return credential.Replace(text, matches, func(credential.Match) string { return Mask })
}
