package secret_test

import (
	"strings"
	"testing"
	"time"

	"tabwire/internal/fault"
	"tabwire/internal/secret"
)

// The key and the codes are those of RFC 6238, appendix B.
func TestTOTP(t *testing.T) {
	const key = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
	for seed, want := range map[string]string{
		key: "287082",
		"gezd gnbv gy3t qojq-gezd gnbv gy3t qojq\n":                                             "287082",
		"otpauth://totp/a?digits=8&secret=" + key:                                               "94287082",
		"otpauth://totp/a?digits=8&algorithm=SHA256&secret=" + key + key[:19] + "A":             "46119246",
		"otpauth://totp/a?digits=8&algorithm=SHA-256&secret=" + key + key[:19] + "A":            "46119246",
		"OTPAUTH://TOTP/a?Digits=8&amp;Algorithm=HmacSHA256&amp;Secret=" + key + key[:19] + "A": "46119246",
		"otpauth://totp/a?algorithm=sha-1&issuer=A;B&secret=" + key:                             "287082",
	} {
		code, ends, err := secret.TOTP(seed, time.Unix(59, 0))
		if err != nil || code != want || ends.Unix() != 60 {
			t.Errorf("%q: got %s until %d, %v; want %s", seed, code, ends.Unix(), err, want)
		}
	}
}

func TestBadSeedIsRefusedAndNotRepeated(t *testing.T) {
	const address = "otpauth://totp/a?secret=GEZDGNBV&"
	for _, seed := range []string{
		"189189", "not!base32", "otpauth://totp/a", "otpauth://hotp/a?secret=GEZDGNBV", address + "period=0", address + "period=1m",
		address + "algorithm=SHA3-256", address + "algorithm=MD5", address + "digits=eight", address + "encoder=steam",
	} {
		_, _, err := secret.TOTP(seed, time.Now())
		if !fault.Is(err, "bad_totp_seed") || strings.Contains(err.Error(), seed) {
			t.Errorf("%q: %v", seed, err)
		}
	}
}
