package secret_test

import (
	"strings"
	"testing"

	"tabwire/internal/secret"
)

func TestMaskURL(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.test/x?q=a%20b&page=2#top":           "https://a.test/x?q=a%20b&page=2#top",
		"https://ann:p@ss@a.test/@ann?to=b@c":           "https://ann:***@a.test/@ann?to=b@c",
		"https://ghp_x@a.test":                          "https://***@a.test",
		"https://a.test/cb?code=1&user%5Bpassword%5D=2": "https://a.test/cb?code=***&user%5Bpassword%5D=***",
		"https://a.test/#access_token=1&token_type=b":   "https://a.test/#access_token=***&token_type=b",
		"https://a.test/#/reset?token=1":                "https://a.test/#/reset?token=***",
		"/relative?author=ann&X-Amz-Signature=1&token=": "/relative?author=ann&X-Amz-Signature=***&token=",
		"about:blank": "about:blank",
	} {
		if got := secret.MaskURL(address); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSensitiveHeader(t *testing.T) {
	for names, want := range map[string]bool{
		"Authorization proxy-authorization Cookie Set-Cookie X-API-Key X-CSRF-Token": true,
		"Accept :authority WWW-Authenticate Access-Control-Allow-Credentials":        false,
	} {
		for name := range strings.FieldsSeq(names) {
			if secret.SensitiveHeader(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}
