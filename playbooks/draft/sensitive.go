package draft

import (
	"slices"
	"strings"

	"tabwire/playbooks/vars"
)

// SensitiveName returns the variable's name for a field whose label or selector says that it holds a secret, or "".
func SensitiveName(field string) string {
	folded := vars.Fold(field)
	// "code" and "card" alone say too little: a postal code is no secret.
	for _, kind := range []struct{ name, signs string }{
		{"password", "password passwd passphrase passwort motdepasse contrasena pwd"},
		{"code", "otp onetime passcode verificationcode 2fa"},
		{"card", "cardnumber creditcard ccnumber cvc cvv securitycode"},
		{"token", "token secret apikey"},
	} {
		if slices.ContainsFunc(strings.Fields(kind.signs), func(sign string) bool { return strings.Contains(folded, sign) }) {
			return kind.name
		}
	}
	return ""
}
