package vars_test

import (
	"encoding/json"
	"net/url"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tabwire/internal/fault"
	"tabwire/playbooks/vars"
	"tabwire/refs/locator"
)

func expand(text string, syntax vars.Syntax, value any) (string, error) {
	bound, err := vars.Scope{"v": {Value: value}}.Expand(vars.Parse(text), syntax)
	return vars.Text(bound.Value), err
}

func TestExpand(t *testing.T) {
	nested, _ := vars.Decode([]byte(`{"a b": [{"id": 12345678901234567890}, 2.50]}`))
	for _, test := range []struct {
		syntax   vars.Syntax
		template string
		value    any
		want     string
	}{
		{vars.Plain, "{v[a b][0][id]} {v[a b][-1]}", nested, "12345678901234567890 2.50"},
		{vars.Plain, `{"a": {"b": {v}}} { v } {} {1} {v[]}`, "x", `{"a": {"b": x}} { v } {} {1} {v[]}`},
		{vars.Plain, "{{v}} {{{v}}} {v}", "{v}", "{v} {{v}} {v}"},
		{vars.URL, "/a/{v}?q={v}#{v}", "é /?&", "/a/%C3%A9%20%2F%3F%26?q=%C3%A9%20%2F%3F%26#%C3%A9%20%2F%3F%26"},
		{vars.URL, "{v}/x", "https://a.test/b?c", "https://a.test/b?c/x"},
		{vars.URL, "http://{v}/x", "localhost:80", "http://localhost:80/x"},
		{vars.URL, "/x?up={v}", "..", "/x?up=.."},
		{vars.Selector, `role=button[name="{v}"]`, `a"]\`, `role=button[name="a\"]\\"]`},
		{vars.Selector, `tr:has-text('{v}') a`, `it's`, `tr:has-text('it\'s') a`},
		{vars.Selector, `text=Don't {v}`, `say "no"`, `text=Don't say "no"`},
		{vars.Selector, `#row-{v}`, `1, body`, `#row-1\00002c \000020 body`},
		{vars.Selector, `li >> text={v} >> nth=0`, `a >> b`, `li >> text="a >> b" >> nth=0`},
		{vars.Selector, `text=Don't >> nth={v}`, `2`, `text=Don't >> nth=2`},
		{vars.Selector, `#{v}`, `12`, `#\000031 2`},
		{vars.Selector, `li:nth-child({v})`, `12`, `li:nth-child(12)`},
		{vars.Selector, `{v}`, `a[b="c"]`, `a[b="c"]`},
		{vars.Selector, `xpath=//a[.='x {v}'][1]`, `it's "so"`, `xpath=//a[.=concat("x it's ",'"',"so",'"',"","")][1]`},
		{vars.Body, `{"q": "{v}", "r": {v}}`, `", "admin": "1`, `{"q": "\", \"admin\": \"1", "r": "\", \"admin\": \"1"}`},
		{vars.Path, `out/{v}.csv`, `../a\b`, `out/.._a_b.csv`},
		{vars.Path, `{v}.csv`, `A/S Nord`, `A_S Nord.csv`},
		{vars.Path, `{v}/x.csv`, `../my files`, `../my files/x.csv`},
		{vars.Path, `{v}x.csv`, `/tmp/`, `/tmp/x.csv`},
		{vars.Path, `{v}`, `/tmp/x.csv`, `/tmp/x.csv`},
		{vars.Body, `{"n": {v}}`, `7`, `{"n": 7}`},
		{vars.Body, `q={v}&n=1`, `a&admin=1`, `q=a%26admin%3D1&n=1`},
		{vars.Body, `q={v}&note=two words`, `R&D=1`, `q=R%26D%3D1&note=two words`},
		{vars.Body, `<r>q={v}</r>`, `a b`, `<r>q=a b</r>`},
		{vars.Body, `Dear {v}`, `"A" & B`, `Dear "A" & B`},
	} {
		if got, err := expand(test.template, test.syntax, test.value); got != test.want || err != nil {
			t.Errorf("%s\n got %s, %v\nwant %s", test.template, got, err, test.want)
		}
	}
}

func TestExpandRefuses(t *testing.T) {
	for _, test := range []struct {
		syntax                vars.Syntax
		template, value, code string
	}{
		{vars.Plain, "{other}", "", "no_value"},
		{vars.Plain, "{v[0]}", "text", "no_value"},
		{vars.URL, "/orders/{v}/delete", "..", "bad_value"},
		{vars.URL, "/{v}/other.test", "", "bad_value"},
		{vars.URL, "https://{v}.shop.test/", "other.test/", "bad_value"},
		{vars.URL, "{v}", " Java\tScript:alert(1)", "bad_value"},
		{vars.Path, "out/{v}/x.csv", "..", "bad_value"},
		{vars.Path, "out/.{v}/x.csv", ".", "bad_value"},
		{vars.Path, "{v}/x.csv", "", "bad_value"},
		{vars.Selector, "xpath=//li[{v}]", "1] | //a[1", "bad_value"},
		{vars.Selector, `a[b="\{v}"]`, `"`, "bad_value"},
	} {
		if got, err := expand(test.template, test.syntax, test.value); !fault.Is(err, test.code) {
			t.Errorf("%s with %q: got %q, %v", test.template, test.value, got, err)
		}
	}
}

func TestTruthy(t *testing.T) {
	for want, texts := range map[bool][]string{
		false: {"", " N ", "no", "unchecked", "0", "0.00", "0,00", "-0.0"},
		true:  {"Y", "Nora", "0.01", "10", "0000", "0.0.0.0", "0e12", "-"},
	} {
		for _, text := range texts {
			if vars.Truthy(text) != want {
				t.Errorf("%q should be %v", text, want)
			}
		}
	}
}

func TestJoinURL(t *testing.T) {
	for address, want := range map[string]string{
		"/login": "https://a.test/app/login", "login?at=1:2": "https://a.test/app/login?at=1:2",
		"http://b.test/": "http://b.test/", "//b.test/": "https://b.test/", "about:blank": "about:blank",
	} {
		if got := vars.JoinURL("https://a.test/app/", address); got != want {
			t.Errorf("%s: got %s", address, got)
		}
	}
}

type failer interface {
	Fatalf(format string, args ...any)
}

// checkProperties holds for any template text and any value.
func checkProperties(t failer, text, value string) {
	if template := vars.Parse(vars.Escape(text)); len(template.Refs) > 0 || template.Literals[0] != text {
		t.Fatalf("escaped, %q reads as %#v", text, template)
	}
	for _, syntax := range []vars.Syntax{vars.Plain, vars.URL, vars.Selector, vars.Path, vars.Body} {
		if _, err := expand(text, syntax, value); err != nil && !fault.Is(err, "no_value", "bad_value") {
			t.Fatalf("%q: %v", text, err)
		}
	}
	if got, _ := expand("<{v}>", vars.Plain, value); got != "<"+value+">" {
		t.Fatalf("%q was read again: %q", value, got)
	}
	address, _ := expand("https://a.test/x{v}/end?q={v}&last=1", vars.URL, value)
	parsed, err := url.Parse(address)
	if err != nil || parsed.Path != "/x"+value+"/end" || parsed.Query().Get("q") != value || len(parsed.Query()) != 2 {
		t.Fatalf("%q changed the URL: %s", value, address)
	}
	var body map[string]string
	document, _ := expand(`{"a": "{v}"}`, vars.Body, value)
	if err := json.Unmarshal([]byte(document), &body); err != nil || len(body) != 1 || body["a"] != string([]rune(value)) {
		t.Fatalf("%q changed the body: %s", value, document)
	}
	for _, template := range []string{`text={v} >> role=link[name="{v}"]`, `li:has-text('{v}') >> label="{v}"`, `xpath=//a[.="{v}"] >> text='{v}'`} {
		selector, _ := expand(template, vars.Selector, value)
		target, err := locator.Parse(selector)
		if strings.TrimSpace(value) == "" || len(selector) > locator.MaxBytes {
			continue
		}
		if err != nil || len(target.Steps) != 2 || target.Steps[1].Value != value {
			t.Fatalf("%q changed the selector: %s, %v", value, selector, err)
		}
	}
}

func TestProperties(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"{", "}", "{v}", "v", "[", "]", "0", `"`, "'", `\`, "/", "?", "&", "%", "é", "\n", " ", "xpath=", "text=", " >> ", "=", "("})
	for seed := range 3000 {
		join := func(seed int) string { return strings.Join(rapid.SliceOfN(pieces, 0, 12).Example(seed), "") }
		checkProperties(t, join(seed), join(-seed))
	}
}

func FuzzExpand(f *testing.F) {
	f.Add(`{{v}} {v[a][0]} {"a": "{v}"}`, `"\`)
	f.Add(`xpath=//a[.="{v}"]`, `'"`)
	f.Add("https://{v}/{v}?{v}", "../%")
	f.Fuzz(func(t *testing.T, text, value string) { checkProperties(t, text, value) })
}

func TestAPageChoosesNoLocalFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mine.csv", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	const refused = ""
	for _, test := range []struct {
		syntax                vars.Syntax
		template, value, want string
	}{
		{vars.Path, "{v}", "new.csv", refused},
		{vars.Path, "{v}/{v}", "a", refused},
		{vars.Path, "{v}.csv", "mine", refused},
		{vars.Path, "{v}.csv", "../new", ".._new.csv"},
		{vars.Path, "out/{v}", "/etc/hosts", "out/_etc_hosts"},
		{vars.Path, "{own}/{v}", "a", "../my files/a"},
		{vars.Path, "s3://{v}/key", "theirs", refused},
		{vars.Path, "s3://mine/{v}", "a", "s3://mine/a"},
		{vars.Source, "{v}", "mine.csv", refused},
		{vars.Source, "{v}.pdf", "taxes", refused},
		{vars.Source, "docs/{v}", "../mine.csv", "docs/.._mine.csv"},
		{vars.Source, "docs/{v}", "", refused},
		{vars.Source, "docs/{v}", ".", refused},
		{vars.Source, "docs/{own}/{v}", "a", "docs/../my files/a"},
		{vars.Local, "shop-{v}", "a", refused},
		{vars.Local, "{v}", "a", refused},
	} {
		scope := vars.Scope{"v": {Value: test.value, FromPage: true}, "own": {Value: "../my files"}}
		got, err := scope.Resolve([]any{vars.Parse(test.template)}, test.syntax)
		if fault.Is(err, "bad_value") != (test.want == refused) || (err == nil && vars.JSON(got.Value) != vars.JSON([]string{test.want})) {
			t.Errorf("%s %s with %q: got %v, %v", test.syntax, test.template, test.value, got.Value, err)
		}
	}
}
