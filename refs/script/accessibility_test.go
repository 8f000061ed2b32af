package script_test

import (
	_ "embed"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

//go:embed testdata/accessibility.html
var accessibilityCases string

// TestRolesAndNamesAgreeWithChrome compares every element of a page with the browser's own accessibility tree.
func TestRolesAndNamesAgreeWithChrome(t *testing.T) {
	elements := describedBothWays(t, openTab(t), accessibilityCases)
	if len(elements) < 300 {
		t.Fatalf("only %d elements were compared", len(elements))
	}
	for _, each := range elements {
		ours, chromes := each.Get("role").Str, each.role
		// These are Chrome's words for no role, and for img.
		if alias, ok := map[string]string{"generic": "", "none": "", "image": "img", "sectionheader": "", "sectionfooter": ""}[chromes]; ok {
			chromes = alias
		}
		// A role with a capital is Chrome's own, for what ARIA has none for. Chrome also leaves a plain tbody out.
		markup := each.Get("html").Str
		if ours != chromes && !strings.ContainsFunc(chromes, unicode.IsUpper) && !strings.HasPrefix(markup, "<tbody>") {
			t.Errorf("%s\n\thas the role %q; Chrome says %q", markup, ours, chromes)
		}
		name, want := each.Get("name").Str, strings.Join(strings.Fields(each.name), " ")
		switch exception := each.Get("exception").Str; {
		case exception != "" && (name != exception || name == want):
			t.Errorf("%s\n\tis named %q, and by Chrome %q", markup, name, want)
		case exception != "" || ours == "":
		case ours == "row" && want == "": // Chrome names rows only in a grid.
		case name != want:
			t.Errorf("%s\n\tis named %q; Chrome says %q", markup, name, want)
		}
	}
}

// describedElement is what the script says of an element, and Chrome's role and name for it.
type describedElement struct {
	gjson.Result
	role, name string
}

// describedBothWays leaves out what is hidden.
func describedBothWays(t *testing.T, tab harness.Tab, html string) []describedElement {
	t.Helper()
	described := tab.Eval(t, `(async (html) => {
		const [{ render }, { roleOf }, { nameOf }, { queryAll }] = await Promise.all(
			["testing/cases", "dom/roles", "dom/names", "dom/queries"].map((name) => import("/refs/js/" + name + ".js")));
		render(html);
		const shown = queryAll("*").filter((each) => each !== document.body && each !== document.documentElement &&
			each.checkVisibility({ visibilityProperty: true }) && !each.closest("[aria-hidden=true], [inert]"));
		const described = shown.map((each) =>
			({ html: each.outerHTML.slice(0, 200), role: roleOf(each), name: nameOf(each, roleOf(each)), exception: each.dataset.name }));
		shown.forEach((each, i) => each.setAttribute("data-case", i));
		return described;
	})(`+strconv.Quote(html)+`)`)
	var elements []describedElement
	for _, each := range described.Array() {
		elements = append(elements, describedElement{Result: each})
	}
	for number, node := range tab.AccessibilityNodes(t, "data-case") {
		i, _ := strconv.Atoi(number)
		elements[i].role, elements[i].name = node.Get("role.value").Str, node.Get("name.value").Str
	}
	return elements
}
