// Package redesign measures how recorded elements are found again in pages that have changed.
package redesign

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"tabwire/e2e/harness"
	"tabwire/internal/fault"
	"tabwire/internal/home"
	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/session"
)

var (
	seed  = flag.Uint64("seed", 1, "picks the changes")
	cases = flag.Int("changes", 280, "how many changed pages to try")
	pages = flag.String("pages", "*", "which pages of testdata to change")
)

// kinds are in the order in which they are applied.
var kinds = []string{"reword", "move", "reorder", "lookalike", "remove", "rename", "wrap"}

func TestMain(m *testing.M) { harness.Main(m) }

type stage struct {
	testing.TB
	page *refs.Page
}

func newStage(t testing.TB, url string) stage {
	browser := harness.Headless(t)
	opened := browser.OpenTab(t, url)
	pool := session.NewPool(home.Dir(t.TempDir()))
	t.Cleanup(pool.Close)
	s := stage{TB: t}
	handle, err := pool.Open(t.Context(), session.Choice{CDP: strconv.Itoa(browser.Port), Name: "default", Target: opened.ID})
	s.must(err)
	// Without timeout, each search is one attempt.
	s.page = refs.NewPage(handle.Tab, pool.Bookmarks.TabStore(opened.ID))
	s.page.Deadline = time.Now().Add(time.Hour)
	return s
}

func (s stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s stage) show(html string, seed int, kinds []string) {
	_, err := s.page.Main().Eval(s.Context(), refs.Script{Source: "show(wanted)", Globals: map[string]any{
		"wanted": map[string]any{"html": html, "seed": seed, "kinds": append([]string{}, kinds...)},
	}})
	s.must(err)
}

func (s stage) find(target string, notes *refs.Capture) (*refs.Element, error) {
	parsed, err := locator.Parse(target)
	s.must(err)
	s.page.Capture = notes
	for {
		// A loaded machine may not answer within the second that a page without timeout allows.
		if element, err := s.page.Await(s.Context(), parsed); !fault.Is(err, "no_answer") {
			return element, err
		}
	}
}

// record notes a target by its ref, and checks that the selector means it alone.
func (s stage) record(target string) *refs.Recall {
	truth, err := s.find(target, nil)
	s.must(err)
	notes := &refs.Capture{}
	_, err = s.find(truth.Ref.String(), notes)
	s.must(err)
	mark := notes.Marks[0]
	if found, err := s.find(mark.Selector, nil); err != nil || found.Ref != truth.Ref {
		s.Errorf("%s does not mean %s: %v", mark.Selector, truth.Label(), err)
	}
	return &refs.Recall{Selector: mark.Selector, Recorded: mark.Traits}
}

func TestRecordedElementsAreFoundAgainAndNoOthers(t *testing.T) {
	site := harness.NewSite(t, "testdata")
	site.HandleFunc("/stage", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta charset="utf-8"><script src="/redesign.js"></script><body>`)
	})
	s := newStage(t, site.URL+"/stage")
	files, _ := filepath.Glob("testdata/" + *pages + ".html")
	random := rand.New(rand.NewPCG(*seed, 0))
	var surviving, found, rematched, wrong int
	for i := range *cases {
		file, pageSeed := files[random.IntN(len(files))], 1+random.IntN(1<<30)
		html, err := os.ReadFile(file)
		s.must(err)
		// Each kind in turn, with up to two more.
		chosen := []string{kinds[i%len(kinds)], kinds[random.IntN(len(kinds))], kinds[random.IntN(len(kinds))]}[:1+random.IntN(3)]
		applied := slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return !slices.Contains(chosen, kind) })

		s.show(string(html), pageSeed, nil)
		recall := s.record("[data-truth]")
		s.show(string(html), pageSeed, applied)
		element, err := s.find(recall.Selector, &refs.Capture{Recall: recall})
		if err != nil && !fault.Is(err, "not_found") {
			t.Fatal(err)
		}
		truth, _ := s.find("[data-truth]", nil)
		recorded, _ := json.Marshal(recall.Recorded)
		about := fmt.Sprintf("change %d, %s %v, %s %s", i, filepath.Base(file), applied, recall.Selector, recorded)
		if truth != nil {
			surviving++
		}
		switch {
		case element != nil && (truth == nil || element.Ref != truth.Ref):
			wrong++
			t.Errorf("WRONG %s: took %s (%+v)", about, element.Label(), recall.Drift)
		case element != nil && recall.Drift != nil:
			found, rematched = found+1, rematched+1
		case element != nil:
			found++
		case truth != nil:
			t.Logf("missed %s: it is now %s: %v", about, truth.Label(), err)
		}
	}
	t.Logf("%d changes: found %d of %d surviving targets (%.1f%%), %d by a rematch; %d wrong elements",
		*cases, found, surviving, 100*float64(found)/float64(surviving), rematched, wrong)
	if found*100 < surviving*95 {
		t.Error("fewer than 95% were found")
	}
}
