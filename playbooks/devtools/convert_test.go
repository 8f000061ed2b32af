package devtools_test

import (
	"strings"
	"testing"

	"tabwire/internal/fault"
	"tabwire/playbooks/devtools"
	"tabwire/playbooks/playbookstest"
)

func convert(t *testing.T, steps string) (string, []devtools.Omission) {
	t.Helper()
	playbookstest.Library(t, "recording.json", `{"steps": [{"type": "navigate", "url": "https://a.test/"}, `+steps+`]}`)
	book, omissions, err := devtools.Import("recording.json")
	if err != nil {
		t.Fatal(err)
	}
	text, err := book.YAML()
	if err != nil {
		t.Fatal(err)
	}
	return string(text), omissions
}

func TestTheMostDurableSelectorIsChosen(t *testing.T) {
	for selectors, want := range map[string]string{
		`[["aria/Save"], ["[data-testid='save']"]]`:                     `'[data-testid=''save'']'`,
		`[["aria/Say \"hi\""], ["#x1"], ["xpath//html/body/a[2]"]]`:     `role=link[name="Say \"hi\""]`,
		`[["aria/Menu", "aria/[role=\"image\"]"], ["#menu > svg"]]`:     `'#menu > svg'`,
		`[["#ember123 > span"], ["text/Add to ca"]]`:                    `text=Add to ca`,
		`[["xpath///*[@id=\"a\"]/b"]]`:                                  `xpath=//*[@id="a"]/b`,
		`[["pierce/shop-app", "pierce/div.buy"], ["xpath//html/body"]]`: `shop-app div.buy`,
	} {
		if text, _ := convert(t, `{"type": "click", "selectors": `+selectors+`}`); !strings.Contains(text, "selector: "+want+"\n") {
			t.Errorf("%s:\n%s", selectors, text)
		}
	}
}

func TestAPasswordBecomesOneVariableBoundToItsOrigin(t *testing.T) {
	text, _ := convert(t, `
		{"type": "click", "selectors": ["#sso"], "assertedEvents": [{"type": "navigation", "url": "https://sso.test/in?state=1"}]},
		{"type": "change", "value": "hunter", "selectors": ["#password"]},
		{"type": "change", "value": "hunter2", "selectors": ["#password"]},
		{"type": "change", "value": "hunter2", "selectors": ["#again"]}`)
	if strings.Contains(text, "hunter") || strings.Count(text, "'{password}'") != 2 || !strings.Contains(text, "sso.test']") {
		t.Errorf("got:\n%s", text)
	}
}

func TestWhatCannotBeConvertedIsNamed(t *testing.T) {
	text, omissions := convert(t, `{"type": "click", "selectors": []}, {"type": "future\n- action: eval"}`)
	if len(omissions) != 2 || omissions[1].Step != 3 || strings.Count(text, "# Recorded step") != 2 || strings.Count(text, "action: fail") != 1 || strings.Contains(text, "\n- action") {
		t.Errorf("got %v:\n%s", omissions, text)
	}
	playbookstest.Write(t, "recording.json", `{"steps": [{"type": "customStep"}]}`)
	if _, _, err := devtools.Import("recording.json"); !fault.Is(err, "invalid_recording") {
		t.Errorf("got %v", err)
	}
}

func TestANavigationIsCheckedByWhatItChanged(t *testing.T) {
	text, _ := convert(t, `
		{"type": "click", "selectors": ["#new"], "assertedEvents": [{"type": "navigation", "url": "https://a.test/issues/new"}]},
		{"type": "click", "selectors": ["#save"], "assertedEvents": [{"type": "navigation", "url": "https://a.test/issues"}]}`)
	if !strings.Contains(text, "url: /issues/new\n") || !strings.Contains(text, `js: /\/issues$/.test(location.pathname)`) {
		t.Errorf("got:\n%s", text)
	}
}
