package redesign

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tabwire/e2e/harness"
	"tabwire/refs"
)

var (
	seed  = flag.Uint64("seed", 1, "picks the changes")
	cases = flag.Int("changes", 280, "how many changed pages to try")
	pages = flag.String("pages", "*", "which pages of testdata to change")
)

// kinds are in the order in which they are applied.
var kinds = []string{"reword", "move", "reorder", "lookalike", "remove", "rename", "wrap"}

func (s stage) show(html string, seed int, kinds []string) {
	_, err := s.page.Main().Eval(s.Context(), refs.Script{Source: "show(wanted)", Globals: map[string]any{
		"wanted": map[string]any{"html": html, "seed": seed, "kinds": append([]string{}, kinds...)},
	}})
	s.must(err)
}

func TestRecordedElementsAreFoundAgainAndNoOthers(t *testing.T) {
	site := harness.NewSite(t, "testdata")
	site.HandleFunc("/stage", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta charset="utf-8"><script src="/redesign.js"></script><body>`)
	})
	s := newStage(t, site.URL+"/stage")
	files, _ := filepath.Glob("testdata/" + *pages + ".html")
	random := rand.New(rand.NewPCG(*seed, 0))
	var counts tally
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
		truth, _ := s.find("[data-truth]", nil)
		s.recall(&counts, fmt.Sprintf("change %d, %s %v", i, filepath.Base(file), applied), *recall, truth, nil)
	}
	if t.Logf("%d changes: %s", *cases, counts); counts.percent() < 95 {
		t.Error("fewer than 95% were found")
	}
}
