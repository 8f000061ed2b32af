package secret

import (
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"tabwire/internal/fault"
)

const (
	usualPeriod = 30
	minDigits   = 6
	maxDigits   = 8
)

// TOTP returns the RFC 6238 code at a time, and when that code ends. The seed is what an enrolment page shows:
// base32 in any letter case and grouping, or an otpauth:// address.
func TOTP(seed string, at time.Time) (code string, ends time.Time, err error) {
	options := totp.ValidateOpts{Period: usualPeriod, Digits: otp.DigitsSix}
	if key, err := otp.NewKeyFromURL(seed); err == nil && key.Type() == "totp" {
		seed = key.Secret()
		options = totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm()}
	}
	seed = strings.Join(strings.Fields(strings.ReplaceAll(seed, "-", " ")), "")
	if seed != "" && options.Period > 0 && options.Digits >= minDigits && options.Digits <= maxDigits {
		if code, err := totp.GenerateCodeCustom(seed, at, options); err == nil {
			period := int64(options.Period)
			return code, time.Unix((at.Unix()/period+1)*period, 0), nil
		}
	}
	return "", time.Time{}, fault.Usage("bad_totp_seed", "the secret is neither a base32 key nor an otpauth://totp address").
		WithHint("store the set-up key that the site shows beside its QR code, not a code made from it")
}
