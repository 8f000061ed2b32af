package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"tabwire/internal/quote"
	"tabwire/internal/secret"
)

func redactor(values ...string) *secret.Redactor {
	var r secret.Redactor
	for _, value := range values {
		r.Add(value)
	}
	return &r
}

func asJSON(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

func TestEveryEncodingIsMasked(t *testing.T) {
	encoders := map[string]func(string) string{
		"plain": func(s string) string { return s }, "form": url.QueryEscape, "path": url.PathEscape,
		"json": asJSON, "html": html.EscapeString, "go": strconv.QuoteToASCII,
		"text": quote.Text, "line": quote.Line, "shell": quote.Shell,
		"form twice":    func(s string) string { return url.QueryEscape(url.QueryEscape(s)) },
		"json in form":  func(s string) string { return url.QueryEscape(asJSON(s)) },
		"json in json":  func(s string) string { return asJSON(asJSON(s)) },
		"html in json":  func(s string) string { return asJSON(html.EscapeString(s)) },
		"quoted json":   func(s string) string { return quote.Text(asJSON(s)) },
		"shell in json": func(s string) string { return asJSON(quote.Shell(s)) },
	}
	middles := rapid.StringOfN(rapid.RuneFrom([]rune("ab9 \t\n\x01&<>\"'\\%+/=?#é€😀\u2028")), 0, 12, -1)
	for seed := range 100 {
		value := "Zq" + middles.Example(seed) + "Xw"
		r := redactor(value)
		for name, encode := range encoders {
			got := r.Redact("before " + encode(value) + " after")
			if strings.Contains(got, "Zq") || strings.Contains(got, "Xw") || !strings.HasSuffix(got, " after") {
				t.Fatalf("%q as %s: %q", value, name, got)
			}
		}
	}
}

func TestBase64IsMaskedAtEveryOffset(t *testing.T) {
	const value = "s3cret>>>???&pass word"
	r := redactor(value)
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
		for _, before := range []string{"", "a", "ab", "user:"} {
			for _, form := range []string{value, url.QueryEscape(value), asJSON(value)} {
				encoded := encoding.EncodeToString([]byte(before + form + "!"))
				for _, text := range []string{encoded, url.QueryEscape(encoded)} {
					if got := r.Redact(text); len(got) > 20 {
						t.Errorf("%q became %q", text, got)
					}
				}
			}
		}
	}
}

func TestRedact(t *testing.T) {
	for _, c := range []struct {
		values     []string
		text, want string
	}{
		{nil, "nothing", "nothing"},
		{[]string{"", " "}, "a b", "a b"},
		{[]string{"abc4ef", "4efghi"}, "<abc4efghi>", "<***>"},
		{[]string{"123"}, "pin 123 of e1234", "pin *** of e1234"},
		{[]string{"two  spaces"}, "two spaces", "***"},
		{[]string{"correct-horse"}, `="my correct-h…" and so on…`, `="my ***…" and so on…`},
		{[]string{`one"two & three`}, `"one\"two &…" one%22two+%2… …%26%20three, …ree`, `"***…" ***… …***, …ree`},
		{[]string{"hunter2"}, "aHVudGVyMg==", "***"},
		{[]string{"hunter2"}, `{"hunter2": 1}`, `{"***": 1}`},
	} {
		if got := redactor(c.values...).Redact(c.text); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.values, c.text, got, c.want)
		}
	}
}

func TestRedactJSONKeepsTheStructure(t *testing.T) {
	r := redactor("true", "data", "482913", `"a":"b"`, "marker-value")
	got := r.RedactJSON([]byte(`{"ok":true,"data":{"a":"b","n":482913,"t":1.482913,"s":"<true>\n","marker-value":1}}`))
	if want := `{"ok":true,"data":{"a":"b","n":"***","t":1.482913,"s":"<***>\n","***":1}}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAShortSecretIsMaskedOnlyWhereItIsTheSecret(t *testing.T) {
	const data = `12027.50 2027-0001 INV-2027 1.3.2027 03/2027 2027,50 12'2027 a%2027 {"year":2027 e2027 admins admin.js`
	for _, c := range []struct{ text, onItsPage, elsewhere string }{
		{data, data, data},
		{"2027", "***", "2027"},
		{"Got 2027, for admin.", "Got ***, for ***.", "Got 2027, for admin."},
		{"Ihre PIN lautet 2027.", "Ihre PIN lautet ***.", "Ihre PIN lautet ***."},
		{"Kennwort\nadmin 密码是2027", "Kennwort\n*** 密码是***", "Kennwort\n*** 密码是***"},
		{"/a?n=2027&next=%3Fpin%3D2027", "/a?n=***&next=%3Fpin%3D***", "/a?n=***&next=%3Fpin%3D***"},
		{"code 482913 of 1482913", "code *** of 1482913", "code *** of 1482913"},
		{
			`{"pin": 2027, "year": 2027, "n": "2027", "sum": [12027.5, 482913], "cvc": ["2027"]}`,
			`{"pin": "***", "year": 2027, "n": "***", "sum": [12027.5, "***"], "cvc": ["***"]}`,
			`{"pin": "***", "year": 2027, "n": "2027", "sum": [12027.5, "***"], "cvc": ["***"]}`,
		},
		{"{\"a\":482913}\n{\"a\":1}", "{\"a\":\"***\"}\n{\"a\":1}", "{\"a\":\"***\"}\n{\"a\":1}"},
	} {
		values := []string{"2027", "admin", "482913"}
		here, left := redactor(values...), redactor(values...)
		here.SetInSight("tab", values)
		left.SetInSight("tab", values)
		left.SetInSight("tab", nil)
		if got := here.Redact(c.text); got != c.onItsPage || here.Changed() != (got != c.text) {
			t.Errorf("on its page, %q became %q", c.text, got)
		}
		if got := left.Redact(c.text); got != c.elsewhere {
			t.Errorf("elsewhere, %q became %q", c.text, got)
		}
	}
}

func TestASecretThatIsJSONOrANumberInGroups(t *testing.T) {
	r := redactor(`{"type":"a","id":"b"}`, "4111111111111111")
	for text, want := range map[string]string{`[{"type":"a","id":"b"}]`: "[***]", "card 4111 1111 1111 1111": "card ***"} {
		if got := r.Redact(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEmptyRedactorAllocatesNothing(t *testing.T) {
	var r secret.Redactor
	if allocations := testing.AllocsPerRun(10, func() { r.Redact("some text…") }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestConcurrentUse(t *testing.T) {
	var r secret.Redactor
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			value := "value-" + strconv.Itoa(i)
			r.Add(value)
			if got := r.Redact(value); got != secret.Mask {
				t.Errorf("got %q", got)
			}
		})
	}
	group.Wait()
}

func TestRedactKnowsWhatAPageMakesOfAccents(t *testing.T) {
	var redactor secret.Redactor
	redactor.Add("Schlüssel-77")
	redactor.Add("Łódź-2031")
	// btoa of the first, and escape of both.
	for _, encoded := range []string{"U2NobPxzc2VsLTc3", "Schl%FCssel-77", "%u0141%F3d%u017A-2031"} {
		if got := redactor.Redact(encoded); got != secret.Mask {
			t.Errorf("%s became %s", encoded, got)
		}
	}
}
