package traffic_test

import (
	"net/http"
	"testing"

	"tabwire/cdp/traffic"
)

func TestMaskBodies(t *testing.T) {
	for _, c := range []struct{ kind, body, want string }{
		{"application/json", `{"user": {"api_key": "a\"b"}, "pin": 1234, "n": 5}`, `{"user": {"api_key": "***"}, "pin": "***", "n": 5}`},
		{"application/x-www-form-urlencoded", "name=Ann&user%5Bpassword%5D=x?y", "name=Ann&user%5Bpassword%5D=***"},
		{"multipart/form-data", "--b\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\nx\r\n--b--", "--b\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\n***\r\n--b--"},
		{"application/json", `{"cardNumber":"1","iban":"x","ssn":"y","passwort":"z","n":4111111111111111}`, `{"cardNumber":"***","iban":"***","ssn":"***","passwort":"***","n":"***"}`},
		{"application/json", `{"token":"123456789012","again":123456789012}`, `{"token":"***","again":"***"}`},
		{"text/plain", "english, for s3ss10n:id", "english, for ***"},
	} {
		e := &traffic.Exchange{RequestBody: c.body, RequestHeader: http.Header{"Content-Type": {c.kind}, "Cookie": {"lang=english; sid=s3ss10n%3Aid"}}}
		if traffic.Mask([]*traffic.Exchange{e}); e.RequestBody != c.want {
			t.Errorf("%s: got %q, want %q", c.kind, e.RequestBody, c.want)
		}
	}
}

func TestMaskKeepsWhatHelpsToRepeatARequest(t *testing.T) {
	e := &traffic.Exchange{
		RequestHeader:  http.Header{"Authorization": {"Basic YTpi"}, "Cookie": {"a=1; bare"}, "X-Csrf-Token": {"t"}},
		ResponseHeader: http.Header{"Set-Cookie": {"sid=x=y; Path=/"}},
	}
	traffic.Mask([]*traffic.Exchange{e})
	for got, want := range map[string]string{
		e.RequestHeader.Get("Authorization"): "Basic ***", e.RequestHeader.Get("Cookie"): "a=***; ***",
		e.RequestHeader.Get("X-Csrf-Token"): "***", e.ResponseHeader.Get("Set-Cookie"): "sid=***; Path=/",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
