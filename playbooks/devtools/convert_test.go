package devtools_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tabwire/e2e/harness"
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

func TestStepsKeepTheirSettings(t *testing.T) {
	const box = `"selectors": ["#box"]`
	for steps, want := range map[string]string{
		`{"type": "doubleClick", "button": "secondary", "offsetX": 10.26, "offsetY": 0, ` + box + `}`:              "dblclick selector: '#box' offset: 10.3,0 button: right",
		`{"type": "click", "selectors": ["aria/Go[role=\"link\"]"], "offsetX": 1, "offsetY": 2}`:                   `click selector: role=link[name="Go"]`,
		`{"type": "click", "duration": 900, ` + box + `}`:                                                          "hover selector: '#box' - action: mouse event: down button: left - action: wait ms: 900 - action: mouse event: up",
		`{"type": "keyDown", "key": "ControlLeft"}, {"type": "keyDown", "key": "\r"}`:                              "key key: Control+Enter",
		`{"type": "scroll", "x": -30, ` + box + `}`:                                                                "scroll where: right pixels: 1000000 within: '#box' - action: scroll where: left pixels: 30 within: '#box'",
		`{"type": "hover", "frame": [1, 0], ` + box + `}`:                                                          "hover selector: '#box' frame: nth=1 >> nth=0",
		`{"type": "hover", "target": "https://b.test/pay?id=1", ` + box + `}`:                                      "hover selector: '#box' frame: https://b.test/pay",
		`{"type": "emulateNetworkConditions"}, {"type": "emulateNetworkConditions", "download": -1, "upload": -1}`: "emulate offline: true - action: emulate online: true",
		`{"type": "emulateNetworkConditions", "download": 50000, "upload": 25000, "latency": 400}`:                 "emulate network: 400ms,400kbps,200kbps",
		`{"type": "waitForElement", "operator": "<=", "count": 2, ` + box + `}`:                                    "wait selector: '#box >> nth=2' state: detached",
	} {
		text, omissions := convert(t, steps)
		if _, got, _ := strings.Cut(strings.Join(strings.Fields(text), " "), "url: / - action: "); got != want || len(omissions) > 0 {
			t.Errorf("%s\n got %s %v\nwant %s", steps, got, omissions, want)
		}
	}
}

func TestWhatIsLeftOutOfAStepIsNamed(t *testing.T) {
	text, omissions := convert(t, `{"type": "hover", "selectors": ["a"], "pressure": 1}, {"type": "setViewport", "width": 9, "height": 9, "hasTouch": true}`)
	if len(omissions) != 2 || !omissions[0].Partial || !strings.Contains(text, "unknown key pressure") || strings.Contains(text, "action: fail") {
		t.Errorf("got %v:\n%s", omissions, text)
	}
}

// The Recorder's own library declares the format.
func TestEveryTypeAndKeyOfTheFormatIsKnown(t *testing.T) {
	declared, err := os.ReadFile(filepath.Join(harness.Package(t, "@puppeteer/replay"), "lib", "main.d.ts"))
	if err != nil {
		t.Fatal(err)
	}
	names := func(block, member string) (found []string) {
		for _, body := range regexp.MustCompile(`(?ms)^`+block+` \{$.*?^\}`).FindAll(declared, -1) {
			for _, match := range regexp.MustCompile(member).FindAllSubmatch(body, -1) {
				found = append(found, string(match[1]))
			}
		}
		return found
	}
	types := names("declare enum StepType", `= "(\w+)"`)
	keys := names(`interface (?:\w*Step\w*|ClickAttributes)(?: extends [\w, ]+)?`, `(?m)^    (\w+)\??:`)
	if len(types) < 14 || len(keys) < 40 {
		t.Fatalf("the format was not read: %v %v", types, keys)
	}
	var steps []string
	for _, name := range types {
		steps = append(steps, `{"type": "`+name+`", "selectors": ["a"]}`)
	}
	for _, key := range keys {
		steps = append(steps, `{"`+key+`": null, "type": "keyUp"}`)
	}
	if text, _ := convert(t, strings.Join(steps, ",")); strings.Contains(text, "unknown") {
		t.Error(text)
	}
}
