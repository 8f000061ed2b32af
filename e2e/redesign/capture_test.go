package redesign

import (
	"slices"
	"testing"
	"time"

	"tabwire/e2e/harness"
	"tabwire/refs"
	"tabwire/refs/view"
)

// realPages are a page of 17,000 elements, one of a thousand rows, and real widgets.
func realPages(t testing.TB) map[string]string {
	site := harness.NewSite(t, harness.PythonDocs)
	pages := map[string]string{"stdtypes": site.URL + "/library/stdtypes.html"}
	for _, name := range []string{"large", "mui", "radix", "lit", "sortable", "dates", "react-select"} {
		pages[name] = site.URL + "/widgets/" + name + ".html"
	}
	return pages
}

// sample is about so many of the page's controls, evenly spread.
func (s stage) sample(count int) (controls []view.Control) {
	s.page.ElementTimeout = harness.Timeout
	seen, err := s.page.Look(s.Context(), refs.Looking{})
	s.must(err)
	all := seen.Elements()
	for some := range slices.Chunk(all, len(all)/count+1) {
		controls = append(controls, some[len(some)/2])
	}
	if s.page.ElementTimeout = 0; len(controls) == 0 {
		s.Fatal("the page has no controls")
	}
	return controls
}

// Capture takes short cuts to tell that a selector is unique; the locator, which takes none, must agree.
func TestSelectorsOfRealPagesMeanTheirElements(t *testing.T) {
	for name, url := range realPages(t) {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, url)
			for _, control := range s.sample(7) {
				recall := s.record(control.Ref.String())
				found, err := s.find(recall.Selector, &refs.Capture{Recall: recall})
				if t.Log(recall.Selector); err != nil || found.Ref != control.Ref || recall.Drift != nil {
					t.Errorf("%s is not recognised under %s in the same page: %v", control.Label(), recall.Selector, err)
				}
			}
		})
	}
}

// BenchmarkCapture reports what capture adds to the search for a ref: the median and the most over a page's controls.
func BenchmarkCapture(b *testing.B) {
	pages := realPages(b)
	for _, name := range []string{"stdtypes", "large", "mui"} {
		b.Run(name, func(b *testing.B) {
			s := newStage(b, pages[name])
			controls := s.sample(20)
			// The least of several rounds leaves out the machine's other work.
			plain, marked := slices.Repeat([]time.Duration{time.Hour}, len(controls)), slices.Repeat([]time.Duration{time.Hour}, len(controls))
			took := func(control view.Control, notes *refs.Capture) time.Duration {
				started := time.Now()
				_, err := s.find(control.Ref.String(), notes)
				s.must(err)
				return time.Since(started)
			}
			for b.Loop() {
				for i, control := range controls {
					plain[i], marked[i] = min(plain[i], took(control, nil)), min(marked[i], took(control, &refs.Capture{}))
				}
			}
			for i := range marked {
				marked[i] -= plain[i]
			}
			slices.Sort(marked)
			b.ReportMetric(float64(marked[len(marked)/2].Microseconds()), "median-µs")
			b.ReportMetric(float64(marked[len(marked)-1].Microseconds()), "most-µs")
		})
	}
}
