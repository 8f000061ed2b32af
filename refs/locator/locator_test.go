package locator

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"tabwire/internal/fault"
)

func TestParseReadsEachForm(t *testing.T) {
	for source, want := range map[string][]Step{
		"@e12":                           {{Engine: "ref", Number: 12}},
		"text=Don't go":                  {{Engine: "text", Value: "Don't go"}},
		`LABEL="a \"b\" >> c"`:           {{Engine: "label", Value: `a "b" >> c`, Exact: true}},
		`role=button[name="Save]"]`:      {{Engine: "role", Role: "button", Value: "Save]", Exact: true, Named: true}},
		"//a[@id='x'] >> nth=-1":         {{Engine: "xpath", Value: "//a[@id='x']"}, {Engine: "nth", Number: -1}},
		"text=/a[/]b/i >> visible=true":  {{Engine: "text", Pattern: &Pattern{"a[/]b", "i"}}, {Engine: "visible", Number: 1}},
		"text=/usr/bin":                  {{Engine: "text", Value: "/usr/bin"}},
		`role=tab[name="a" i][selected]`: {{Engine: "role", Role: "tab", Value: "a", Named: true, States: map[string]string{"selected": "true"}}},
		"e3 >> placeholder=you@here":     {{Engine: "ref", Number: 3}, {Engine: "placeholder", Value: "you@here"}},
	} {
		if got, err := Parse(source); err != nil || !reflect.DeepEqual(got.Steps, want) {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", source, got.Steps, err, want)
		}
	}
}

func TestParseSplitsCSSAtItsOwnLevelOnly(t *testing.T) {
	got, err := Parse(`tr:has-text("a, b") > td:is(.x, .y > .z) [title="p q"]:visible, a\,b`)
	want := [][]Compound{
		{
			{Selector: "tr", HasText: []string{"a, b"}, Extended: true},
			{Combinator: ">", Selector: "td", Is: [][][]Compound{{{{Selector: ".x"}}, {{Selector: ".y"}, {Combinator: ">", Selector: ".z"}}}}},
			{Combinator: " ", Selector: `[title="p q"]`, Visible: true, Extended: true},
		},
		{{Selector: `a\,b`}},
	}
	if err != nil || !reflect.DeepEqual(got.Steps[0].CSS, want) {
		t.Errorf("got %+v, %v", got.Steps, err)
	}
}

func TestParseRefusesWhatIsMalformed(t *testing.T) {
	for _, source := range []string{
		"", "a >", "> a", "a,", "a[", `a[b="c]`, "a:has-text(b)", "role=[name=a]", "role=a", "role=link[current]", "role=link[level=x]", "role=link[name=a] b", "p::before", "a:near(b)", "a:has()",
		"visible=yes", "a" + strings.Repeat(":not(a", 20) + strings.Repeat(")", 20), "a >> e1", "nth=x",
		strings.Repeat("a", MaxBytes+1),
	} {
		if _, err := Parse(source); !fault.Is(err, "bad_target") {
			t.Errorf("Parse(%.40q) = %v; want bad_target", source, err)
		}
	}
}

// checkQuoting requires that any text, once quoted, comes back whole and as nothing but text.
func checkQuoting(t *testing.T, text string) {
	t.Helper()
	quoted := Quote(text)
	got, err := Parse("li:has-text(" + quoted + ") >> text=" + quoted + " >> role=link[name=" + quoted + "]")
	if err != nil || len(got.Steps) != 3 || got.Steps[0].CSS[0][0].HasText[0] != text || got.Steps[1].Value != text || got.Steps[2].Value != text {
		t.Errorf("%q came back as %+v, %v", text, got.Steps, err)
	}
}

func TestQuotedTextStaysText(t *testing.T) {
	pieces := []string{`"`, `'`, `\`, " >> ", "(", ")", "[", "]", ",", "=", " ", "e1", "ø", "\n", ":has-text(", "a"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkQuoting(t, text.String())
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"e1", "400,250", `a:has-text("b") > c >> role=link[name="d"]`, `text='\`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if parsed, err := Parse(source); err == nil && parsed.Point == nil && len(parsed.Steps) == 0 {
			t.Errorf("%q names nothing, yet is no error", source)
		}
		if len(source) < MaxBytes/8 {
			checkQuoting(t, source)
		}
	})
}
