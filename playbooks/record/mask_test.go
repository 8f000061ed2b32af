package record

import (
	"strings"
	"testing"

	"tabwire/internal/secret"
	"tabwire/playbooks/vars"
	"tabwire/refs"
)

func TestWhatIsMaskedAndWhatItIsCalled(t *testing.T) {
	field := func(hidden bool, words ...string) refs.Mark {
		return refs.Mark{Field: &refs.FieldKind{Hidden: hidden, Words: words}}
	}
	typed := func(name, text string) Arg { return Arg{Name: name, Value: text, Typed: true} }
	address := func(url string) Arg { return Arg{Name: "url", Value: url, Syntax: vars.URL} }
	type marks = []refs.Mark
	for _, each := range []struct {
		action      string
		arg         Arg
		marks       marks
		want, names string
	}{
		{"fill", typed("value", "x"), marks{field(true, "Kennwort")}, "***", "password"},
		{"fill", typed("value", "x"), marks{field(false, "Number", "cc-number")}, "***", "card"},
		{"fill", typed("value", "x"), marks{field(false, "6-digit code")}, "***", "code"},
		{"fill", typed("value", "x"), marks{field(false, "API key")}, "***", "token"},
		{"fill", typed("value", "x"), marks{field(false, "Postal code", "zip")}, "x", ""},
		{"fill", typed("value", "x"), marks{field(false, "Card title")}, "x", ""},
		{"type", typed("value", "ada\tpw\n"), marks{field(false, "User"), field(true)}, "ada\t***\n", "password"},
		{"press", typed("key", "+"), marks{field(true)}, "***", "password"},
		{"press", typed("key", "Space"), marks{field(true)}, "***", "password"},
		{"press", typed("key", "Enter"), marks{field(true)}, "Enter", ""},
		{"press", typed("key", "Control+a"), marks{field(true)}, "Control+a", ""},
		{"goto", address("https://ada:pw@a.test/?q=1&api_key=k"), nil, "https://ada:***@a.test/?q=1&api_key=***", "password api_key"},
		{"goto", address("https://a.test/reset/0123456789abcdef?x"), nil, "https://a.test/reset/***?x", "token"},
		{"goto", address("https://a.test/commit/0123456789abcdef"), nil, "https://a.test/commit/0123456789abcdef", ""},
		{"fetch", Arg{Name: "body", Value: `{"a":[-1,"b"],"pin":1234,"x":{"token":"t\"t"}}`, Syntax: vars.Body}, nil, `{"a":[-1,"b"],"pin":***,"x":{"token":"***"}}`, "pin token"},
		{"fetch", Arg{Name: "header", Value: []string{"Cookie: a=b", "Accept: c"}}, nil, `["Cookie: ***","Accept: c"]`, "cookie"},
		{"cookies set", typed("value", "4f9a1c"), nil, "***", "visitor"},
		{"eval", Arg{Name: "js", Value: "use('known-secret')", Syntax: vars.Script}, nil, "use('***')", "secret"},
	} {
		known := &secret.Redactor{}
		known.Add("known-secret")
		command := Command{Entry: Entry{Action: each.action, OK: true}, Given: []Arg{each.arg}, Marks: each.marks}
		if each.action == "cookies set" {
			command.Given = []Arg{typed("name", "visitor"), each.arg}
		}
		entry := command.Logged(known)
		if got, names := vars.Text(entry.Args[each.arg.Name]), strings.Join(entry.Masked[each.arg.Name], " "); got != each.want || names != each.names {
			t.Errorf("%s %q is logged as %q (%s), want %q (%s)", each.action, each.arg.Value, got, names, each.want, each.names)
		}
	}
}

func TestURLPatternLeavesOutWhatVaries(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.test/orders/1042/done?t=1": "/orders/*/done",
		"https://a.test/app#/cart?x=1":        "#/cart",
		"https://a.test/page#top":             "/page",
		"https://a.test/":                     "",
		"about:blank":                         "",
	} {
		if got := urlPattern(address); got != want {
			t.Errorf("%s gives %q, want %q", address, got, want)
		}
	}
}
