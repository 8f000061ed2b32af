package credential_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tabwire/internal/credential"
)

func masked(text string, matches []credential.Match) string {
	return credential.Replace(text, matches, func(credential.Match) string { return credential.Mask })
}

func TestNames(t *testing.T) {
	everywhere := []credential.Place{credential.InField, credential.InParameter, credential.InData}
	field, parameter, data := everywhere[:1], everywhere[1:2], everywhere[2:]
	for _, c := range []struct {
		places []credential.Place
		want   credential.Kind
		names  string
	}{
		{everywhere, credential.Password, "password2|user[Passwort]|neuesKennwort|Mot de passe|contrasena|Contraseña|HASŁO|Пароль|パスワード|비밀번호|new_pwd|Recovery phrase"},
		{everywhere, credential.Card, "cardNumber|card[number]|Kartennummer|Numéro de carte|cc-number|CVV2|カード番号"},
		{everywhere, credential.Account, "iban|payee_IBAN|Kontonummer"},
		{everywhere, credential.Identity, "ssn|customerSSN|tax_id|Sozialversicherungsnummer"},
		{everywhere, credential.Code, "pin|userPin|one-time-code|Bestätigungscode|验证码"},
		{everywhere, credential.Token, "access_token|X-API-Key|clientSecret|csrfmiddlewaretoken"},
		{everywhere, "", "author|token_type|password_hint|passwordChangedAt|Postal code|Card title|shipping|spin|lesson|Taliban|className|passenger|Token name|"},
		{field, credential.Code, "6-digit code|Code"},
		{field, credential.Password, "Your password, to log in"},
		{field, "", "Signature|Session|Key|Ticket"},
		{parameter, credential.Token, "key|sig|X-Amz-Signature|PHPSESSID"},
		{data, credential.Token, "proxy-authorization|Set-Cookie|session_id"},
		{data, "", "code|key|card|:authority|WWW-Authenticate|Access-Control-Allow-Credentials"},
	} {
		for name := range strings.SplitSeq(c.names, "|") {
			for _, place := range c.places {
				if got := credential.ByName(name, place); got != c.want {
					t.Errorf("%q in place %c is %q, want %q", name, place, got, c.want)
				}
			}
		}
	}
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"4111111111111111, 4111 1111 1111 1111 12/30, 3782-822463-10005": "***, *** 12/30, ***",
		"to DE89370400440532013000 or gb82 west 1234 5698 7654 32.":      "to *** or ***.",
		"078-05-1120": "***",
		"a eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln b ghp_" + strings.Repeat("a1", 18): "a *** b ***",
		"-----BEGIN EC PRIVATE KEY-----\nMHcCAQEE\n-----END EC PRIVATE KEY-----":        "-----BEGIN EC ***-----END EC PRIVATE KEY-----",
		"postgres://app:hunter2@db/shop and https://a.test/?key=TW-1&token=x":           "postgres://app:***@db/shop and https://a.test/?key=TW-1&token=***",
	} {
		if got := masked(text, credential.InText(text)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	// A wrong checksum, a fraction, a time, an article number, a phone's serial, a longer number, and plain base64.
	const data = "4111111111111112 DE89370400440532013001 0.4111111111111111 1700000000000004 4006381333932 490154203237518 " +
		"41111111111111110000 x4111111111111111 2031-09-0312 1-078-05-1120 eyJhbGciOiJIUzI1NiJ9abc1 npm_package_version_name"
	if got := masked(data, credential.InText(data)); got != data {
		t.Errorf("got %q", got)
	}
}

func TestMessages(t *testing.T) {
	for text, want := range map[string]string{
		`refused {user: "ann", password: "a \" b", headers: {Authorization: "Bearer x"}}`: `refused {user: "ann", password: "***", headers: {Authorization: "***"}}`,
		"got token: a1b2c3d4e5, then apiKey='k' and Bearer a1b2c3d4e5":                    "got token: ***, then apiKey='***' and Bearer ***",
		"CONNECT\nlogin:ann\npasscode:hunter2hunter2\n":                                   "CONNECT\nlogin:ann\npasscode:***\n",
		"fetch at 'https://a.test/?access_token=x' was blocked":                           "fetch at 'https://a.test/?access_token=***' was blocked",
		"auth: redirecting to sign in; Password: must have 8 letters; order: 12345678":    "",
		"auth: https://a.test:8080/in {token: null, code: \"E42\"} Bearer authentication": "",
	} {
		if got := credential.MaskMessage(text); got != cmp.Or(want, text) {
			t.Errorf("got %q, want %q", got, cmp.Or(want, text))
		}
	}
}

func TestURLs(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.test/x?q=a%20b&page=2#top":                                "https://a.test/x?q=a%20b&page=2#top",
		"https://ann:p@ss@a.test/@ann?to=b@c":                                "https://ann:***@a.test/@ann?to=b@c",
		"https://ghp_x@a.test":                                               "https://***@a.test",
		"https://a.test/cb?code=1&user%5Bpassword%5D=2":                      "https://a.test/cb?code=***&user%5Bpassword%5D=***",
		"https://a.test/#access_token=1&token_type=b":                        "https://a.test/#access_token=***&token_type=b",
		"https://a.test/#/reset?token=1":                                     "https://a.test/#/reset?token=***",
		"/relative?author=ann&X-Amz-Signature=1&token=":                      "/relative?author=ann&X-Amz-Signature=***&token=",
		"https://a.test/reset/0123456789abcdef?x":                            "https://a.test/reset/***?x",
		"https://auth.test/0123456789abcdef/authors/0123456789abcdef":        "https://auth.test/0123456789abcdef/authors/0123456789abcdef",
		"/pay?n=4111+1111+1111+1111&next=%2Fa%3Ftoken%3Dx&to=%2Fa%3Fkey%3D1": "/pay?n=***&next=***&to=%2Fa%3Fkey%3D1",
		"about:blank": "about:blank",
	} {
		if got := masked(address, credential.InURL(address)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBodies(t *testing.T) {
	for body, want := range map[string]string{
		`{"user": {"api_key": "a\"b\\"}, "pin" : 1234, "n": 5, "token": null}`:   `{"user": {"api_key": "***"}, "pin" : "***", "n": 5, "token": null}`,
		`{"x":4111111111111111,"y":"is 4111111111111111"}`:                       `{"x":"***","y":"is ***"}`,
		`{"recovery_codes":["a", "b"],"card":{"brand":"v","number":"1"},"id":2}`: `{"recovery_codes":["***", "***"],"card":{"brand":"v","number":"***"},"id":2}`,
		`[{"name":"passwort","value":"x"},{"value":"y"}]`:                        `[{"name":"passwort","value":"***"},{"value":"y"}]`,
		`{"inner":"{\"ssn\":\"a\\\"b\",\"n\":\"c\"}"}`:                           `{"inner":"{\"ssn\":\"***\",\"n\":\"c\"}"}`,
		`{"query":"mutation { login(user: \"a\", password: \"b\") }"}`:           `{"query":"mutation { login(user: \"a\", password: \"***\") }"}`,
		`{"q":"ssn=1&a=2","next":"\/a?b=1\u0026token=x","contrase\u00f1a":"x"}`:  `{"q":"ssn=***&a=2","next":"***","contrase\u00f1a":"***"}`,
		`name=Ann&user%5Bpassword%5D=x?y&data=%7B%22iban%22%3A%22x%22%7D`:        `name=Ann&user%5Bpassword%5D=***&data=***`,
		"--b\r\nContent-Disposition: form-data; name=\"cvc\"\r\n\r\n1\r\n--b--":  "--b\r\nContent-Disposition: form-data; name=\"cvc\"\r\n\r\n***\r\n--b--",
		`<login><user>a</user><s:Password Type="t">b</s:Password></login>`:       `<login><user>a</user><s:Password Type="t">***</s:Password></login>`,
		`<input type=hidden name="_csrf" value="x"><input name=q value="y">`:     `<input type=hidden name="_csrf" value="***"><input name=q value="y">`,
	} {
		if got := credential.MaskBody(body, credential.InBody(body, credential.InParameter)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMaskedJSONStaysValid(t *testing.T) {
	words := []string{"password", "name", "value", "n", `"`, `\`, ":", "{", "}", "[", ",", " ", "\n", "1", "4111111111111111", "://a:b@c", "?token=", "<pin>", "</"}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 0, 5), func(parts []string) string { return strings.Join(parts, "") })
	var value *rapid.Generator[any]
	value = rapid.Deferred(func() *rapid.Generator[any] {
		return rapid.OneOf(text.AsAny(), text.AsAny(), rapid.SampledFrom([]any{12, -4111111111111111, true}), rapid.MapOfN(text, value, 0, 3).AsAny())
	})
	for seed := range 2000 {
		var document strings.Builder
		encoder := json.NewEncoder(&document)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode([]any{value.Example(seed), value.Example(-seed)}); err != nil {
			t.Fatal(err)
		}
		body := document.String()
		if got := credential.MaskBody(body, credential.InBody(body, credential.InParameter)); !json.Valid([]byte(got)) {
			t.Fatalf("%s became %s", body, got)
		}
	}
}

func TestRepetitiveTextTakesLinearTime(t *testing.T) {
	for _, piece := range []string{"?a=", "://", "#/", `"a":`, `"a":[`, `":"`, "1 ", "eyJ-", "a_", " ", `\`, "<a>b</", "/a=/", "token=", `pin:"`, "pin:'"} {
		text, start := strings.Repeat(piece, 200_000/len(piece)), time.Now()
		credential.InURL(text)
		credential.InMessage(text)
		credential.InBody(text, credential.InParameter)
		if took := time.Since(start); took > 5*time.Second {
			t.Errorf("%q took %v", piece, took)
		}
	}
}
