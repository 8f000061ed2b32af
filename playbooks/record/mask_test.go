package record

import (
	"strings"
	"testing"

	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
	"tabwire/refs"
)

func TestWhatIsMaskedAndWhatItIsCalled(t *testing.T) {
	field := func(hidden bool, words ...string) refs.Mark {
		return refs.Mark{Field: &refs.FieldKind{Hidden: hidden, Words: words}}
	}
	typed := func(name, text string) Arg { return Arg{Name: name, Value: text, Typed: true} }
	address := func(url string) Arg { return Arg{Name: "url", Value: url, Syntax: vars.URL} }
	script := func(js string) Arg { return Arg{Name: "js", Value: js, Syntax: vars.Script} }
	selector := func(text string) Arg { return Arg{Name: "selector", Value: text, Syntax: vars.Selector} }
	traits := map[string]playbooks.Traits{"type": playbooks.Types, "cookies set": playbooks.Stores}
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
		{"fill", typed("value", "x"), marks{field(false, "Kartennummer")}, "***", "card"},
		{"fill", typed("value", "x"), marks{field(false, "Recovery phrase")}, "***", "password"},
		{"fill", typed("value", "4111 1111 1111 1111"), marks{field(false, "Nummer")}, "***", "card"},
		{"fill", typed("value", "a *** b DE89370400440532013000"), marks{field(false, "Notiz")}, "a *** b ***", " account"},
		{"fill", typed("value", "postgres://app:pw@db/shop"), marks{field(false, "Database")}, "postgres://app:***@db/shop", "password"},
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
		{"eval", script("use('known-secret')"), nil, "use('***')", "secret"},
		{"eval", script(`use("a earlier-1", 'admin', admin.name)`), nil, `use("a ***", '***', admin.name)`, "secret secret"},
		{"eval", script(`$('[type="password"]').value = 'a\'b'`), nil, `$('[type="password"]').value = '***'`, "password"},
		{"eval", script(`go({"password": "x", key: "Enter", credentials: "omit", auth: "Basic " + a})`), nil,
			`go({"password": "***", key: "Enter", credentials: "omit", auth: "Basic " + a})`, "password"},
		{"eval", script(`localStorage.setItem('jwt', 'x'); go('/a?q=1&token=y')`), nil, `localStorage.setItem('jwt', '***'); go('/a?q=1&token=***')`, "jwt token"},
		{"fill", typed("value", "admin"), marks{field(false, "Notes")}, "***", "secret"},
		{"goto", address("https://a.test/admin?p=admin&q=earlier%2D1"), nil, "https://a.test/admin?p=***&q=***", "p q"},
		{"click", selector(`[name="admin"] >> text=earlier-1`), nil, `[name="admin"] >> text=***`, "text"},
	} {
		known := &secret.Redactor{}
		known.Add("known-secret")
		command := Command{Entry: Entry{Action: each.action, Traits: traits[each.action], OK: true}, Given: []Arg{each.arg}, Marks: each.marks, Earlier: []string{"earlier-1", "admin"}}
		if each.action == "cookies set" {
			command.Given = []Arg{typed("name", "visitor"), each.arg}
		}
		entry, _ := command.Logged(known)
		if got, names := vars.Text(entry.Args[each.arg.Name]), strings.Join(entry.Masked[each.arg.Name], " "); got != each.want || names != each.names {
			t.Errorf("%s %q is logged as %q (%s), want %q (%s)", each.action, each.arg.Value, got, names, each.want, each.names)
		}
	}
}

func TestOnlySureCredentialsAreKeptForLater(t *testing.T) {
	password := []refs.Mark{{Field: &refs.FieldKind{Hidden: true}}}
	given := func(name string, syntax vars.Syntax, value any) []Arg {
		return []Arg{{Name: name, Syntax: syntax, Value: value, Typed: syntax == vars.Plain}}
	}
	for _, each := range []struct {
		command Command
		want    string
	}{
		{Command{Given: given("value", vars.Plain, "hunter2"), Marks: password}, "hunter2"},
		{Command{Given: given("value", vars.Plain, "it failed")}, ""},
		{Command{Given: given("key", vars.Plain, "Shift+Q"), Marks: password}, ""},
		{Command{Given: given("header", vars.Plain, []string{"Authorization: Bearer t0ken"})}, "t0ken"},
		{Command{Given: given("url", vars.URL, "/a?key=TW-12&token=a%2Fbcd&x=1")}, "a/bcd"},
		{Command{Given: given("body", vars.Body, `{"password":"100%sure","token":"t0ken"}`)}, "100%sure t0ken"},
	} {
		if _, entered := each.command.Logged(&secret.Redactor{}); strings.Join(entered, " ") != each.want {
			t.Errorf("%v: kept %q, want %q", each.command.Given, entered, each.want)
		}
	}
}

func TestAScriptReadsItsSecretsFromVars(t *testing.T) {
	for before, want := range map[string]string{
		`go("it's `:           `" + vars.x + "`,
		`go('{"a": "`:         `' + vars.x + '`,
		`go("a\"", `:          `vars.x`,
		"// it's\ngo(`a\n'b ": "` + vars.x + `",
	} {
		if got := inScript(before, "{x}"); got != want {
			t.Errorf("after %s comes %s, want %s", before, got, want)
		}
	}
}
