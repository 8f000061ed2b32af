package secret

import (
	"net/url"
	"strconv"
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
	if address, err := url.Parse(strings.TrimSpace(seed)); err == nil && strings.EqualFold(address.Host, "totp") {
		if seed, err = readOTPAuth(address.RawQuery, &options); err != nil {
			return "", time.Time{}, err
		}
	}
	seed = strings.Join(strings.Fields(strings.ReplaceAll(seed, "-", " ")), "")
	if code, err = totp.GenerateCodeCustom(seed, at, options); seed == "" || err != nil {
		return "", time.Time{}, badSeed("the secret is neither a base32 key nor an otpauth://totp address")
	}
	period := int64(options.Period)
	return code, time.Unix((at.Unix()/period+1)*period, 0), nil
}

// readOTPAuth refuses what it does not understand. The library takes the default instead, and so gives a wrong code.
func readOTPAuth(query string, options *totp.ValidateOpts) (seed string, err error) {
	// An address that was copied out of a page's source has its ampersands escaped.
	parameters, err := url.ParseQuery(strings.NewReplacer("&amp;", "&", ";", "%3B").Replace(strings.ToLower(query)))
	if err != nil {
		return "", badSeed("the otpauth address is malformed")
	}
	if name := parameters.Get("algorithm"); name != "" {
		name = strings.NewReplacer("hmac", "", "-", "", "_", "", " ", "").Replace(name)
		var known bool
		options.Algorithm, known = map[string]otp.Algorithm{"sha1": otp.AlgorithmSHA1, "sha256": otp.AlgorithmSHA256, "sha512": otp.AlgorithmSHA512}[name]
		if !known {
			return "", badSeed("the otpauth address names an algorithm other than SHA-1, SHA-256 and SHA-512")
		}
	}
	if text := parameters.Get("digits"); text != "" {
		digits, err := strconv.Atoi(text)
		if options.Digits = otp.Digits(digits); err != nil || digits < minDigits || digits > maxDigits {
			return "", badSeed("the otpauth address asks for a length other than 6 to 8 digits")
		}
	}
	if text := parameters.Get("period"); text != "" {
		period, err := strconv.ParseUint(text, 10, 32)
		if options.Period = uint(period); err != nil || period == 0 {
			return "", badSeed("the otpauth address has a period that is no number of seconds")
		}
	}
	if parameters.Get("encoder") != "" {
		return "", badSeed("the otpauth address asks for a code that is not made of digits")
	}
	return parameters.Get("secret"), nil
}

// badSeed never repeats any part of the seed.
func badSeed(message string) error {
	return fault.New("bad_totp_seed", "%s", message).
		WithHint("store the set-up key that the site shows beside its QR code, not a code made from it")
}
