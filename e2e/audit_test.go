package e2e

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tabwire/e2e/harness"
)

func packageScript(t *testing.T, name, file string) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(harness.Package(t, name), file))
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// axeRules are those of axe-core that answer the same question as each kind of finding.
const axeRules = `{
  unnamed_control: ["button-name", "link-name", "label", "select-name", "input-button-name", "summary-name", "aria-command-name", "aria-input-field-name", "aria-toggle-field-name"],
  missing_alt: ["image-alt", "input-image-alt", "role-img-alt", "svg-img-alt"],
  low_contrast: ["color-contrast"],
}`

// axeScript numbers the elements, and gives axe-core's verdicts as "kind number".
const axeScript = `;(async (rules) => {
  const all = [...document.querySelectorAll("*")];
  all.forEach((element, n) => element.setAttribute("data-n", n));
  const result = await axe.run({ runOnly: Object.values(rules).flat(), elementRef: true });
  const kindOf = (rule) => Object.keys(rules).find((kind) => rules[kind].includes(rule));
  const list = (found) => found.flatMap(({ id, nodes }) => nodes.map(({ element }) => kindOf(id) + " " + all.indexOf(element)));
  return { violations: list(result.violations), incomplete: list(result.incomplete), markup: all.map((element) => element.cloneNode().outerHTML) };
})(` + axeRules + `)`

// What either tool finds, the other must. Where axe-core cannot tell, audit may.
func TestAuditAgreesWithAxe(t *testing.T) {
	t.Parallel()
	browser, site := harness.Headless(t), harness.NewSite(t, "testdata/audit")
	cli, axe, agreed := harness.NewCLI(t, browser), packageScript(t, "axe-core", "axe.min.js"), 0
	for _, page := range []string{"/accessibility.html", "/widgets/explore-bootstrap.html", "/widgets/explore-antd.html", "/widgets/mui.html"} {
		cli.Run("-q", "goto", site.URL+page)
		theirs := browser.Tab(t, page).Eval(t, axe+axeScript)
		ours := map[string]bool{}
		for _, finding := range gjson.Get(cli.Try("--json", "audit", "--only", "unnamed_control,missing_alt,low_contrast").Stdout, "data.findings").Array() {
			for _, ref := range append(finding.Get("alike").Array(), finding.Get("ref")) {
				ours[finding.Get("kind").Str+" "+strings.TrimSpace(cli.Run("attr", ref.Str, "data-n"))] = true
			}
		}
		report := func(how, verdict string) {
			kind, number, _ := strings.Cut(verdict, " ")
			t.Errorf("%s: %s %s: %s", page, how, kind, theirs.Get("markup."+number))
		}
		for _, verdict := range theirs.Get("violations").Array() {
			if agreed++; !ours[verdict.Str] {
				report("only axe-core finds", verdict.Str)
			}
			delete(ours, verdict.Str)
		}
		for _, verdict := range theirs.Get("incomplete").Array() {
			delete(ours, verdict.Str)
		}
		for verdict := range ours {
			report("only audit finds", verdict)
		}
	}
	if agreed < 20 {
		t.Errorf("only %d findings were compared", agreed)
	}
}

func TestAuditFindsMixedContent(t *testing.T) {
	t.Parallel()
	// Loopback counts as secure, so the insecure site goes by another name.
	insecure := strings.Replace(harness.NewSite(t, "").URL, "127.0.0.1", "insecure.test", 1)
	secure := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><script src="%s/_/note.js"></script>`, insecure)
	}))
	defer secure.Close()
	cli := harness.NewCLI(t, harness.StartBrowser(t, false, "--ignore-certificate-errors",
		"--host-resolver-rules=MAP insecure.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	cli.Run("goto", secure.URL)
	got := cli.Try("audit", "--only", "mixed_content,failed_request,console_error")
	if want := "mixed_content: " + insecure + "/_/note.js was blocked as insecure\n  fix: use https\n"; got.Exit != 1 || got.Stdout != want {
		t.Errorf("exit %d with %q, want %q", got.Exit, got.Stdout, want)
	}
}

// The page shifts in two bursts, and gets a larger element late.
const shiftingPage = `<!doctype html><script src="/web-vitals.js"></script>
<div id="ad"></div><main id="pushed" style="height: 400px; background: #eee">Small</main>
<script>
  const theirs = {};
  for (const name of ["TTFB", "LCP", "CLS"]) webVitals["on" + name]((metric) => (theirs[name] = metric), { reportAllChanges: true });
  const pause = (ms) => new Promise((done) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done)), ms));
  const shifted = (async () => {
    for (const [ms, height] of [[600, 20], [1100, 120], [0, 400]]) await pause(ms).then(() => (ad.style.height = height + "px"));
    pushed.innerHTML = '<h1 id="late">A much larger heading</h1>';
  })();
</script>`

func TestVitalsAgreeWithWebVitals(t *testing.T) {
	t.Parallel()
	browser, site := harness.Headless(t), harness.NewSite(t, "")
	site.Page("web-vitals.js", packageScript(t, "web-vitals", "dist/web-vitals.attribution.iife.js"))
	cli := harness.NewCLI(t, browser)
	cli.Run("-q", "goto", site.Page("shifting.html", shiftingPage)+"?_delay=200ms")
	cli.Run("wait", "--js", `theirs.LCP?.attribution.target === "#late" && theirs.CLS?.entries.some(({ sources }) => sources[0].currentRect.y > 400)`)
	theirs := browser.Tab(t, "shifting").Eval(t, `({ ttfb_ms: theirs.TTFB.value, lcp_ms: theirs.LCP.value, cls: theirs.CLS.value, moved: theirs.CLS.attribution.largestShiftTarget })`)
	ours := gjson.Get(cli.Try("--json", "audit").Stdout, "data")
	for name, within := range map[string]float64{"ttfb_ms": 0.5, "lcp_ms": 0.5, "cls": 0.0001} {
		if got, want := ours.Get("vitals."+name).Num, theirs.Get(name).Num; want == 0 || math.Abs(got-want) > within {
			t.Errorf("%s is %v, and %v by web-vitals", name, got, want)
		}
	}
	if ours.Get("vitals.lcp_element.markup").Str != "h1#late" || ours.Get("vitals.cls_element.markup").Str != "main"+theirs.Get("moved").Str {
		t.Errorf("the wrong elements are blamed: %s, and %s by web-vitals", ours.Get("vitals"), theirs)
	}
	if !strings.Contains(ours.Get(`findings.#(kind=="layout_shift").message`).Str, "main#pushed") {
		t.Errorf("the shift is no finding: %s", ours.Get("findings"))
	}
}
