package logging

import (
	"context"
	"slices"
	"strings"

	"tabwire/refs"
	"tabwire/refs/locator"
	"tabwire/refs/reading"
)

// withoutCapture keeps the searches that follow out of the command's marks, and bounds their time.
func withoutCapture(ctx context.Context, page *refs.Page) (context.Context, func()) {
	capture := page.Capture
	page.Capture = nil
	ctx, cancel := context.WithTimeout(ctx, min(evidenceBound, page.ElementTimeout/2))
	return ctx, func() {
		cancel()
		page.Capture = capture
	}
}

type pageText struct {
	lines  []string // nil unless it has them all
	fields []string // the values among them
	url    string
}

func textOf(ctx context.Context, page *refs.Page, mostElements int) pageText {
	document, err := reading.Gather(ctx, page.Main(), reading.Request{Fields: true, Enough: longestCompared, MostElements: mostElements})
	if err != nil {
		return pageText{}
	}
	lines, length := []string{}, 0
	for _, block := range document.Blocks {
		text := block.Plain()
		lines, length = append(lines, strings.Split(text, "\n")...), length+len(text)
	}
	if length >= longestCompared || document.Skipped {
		return pageText{url: document.URL}
	}
	return pageText{lines, document.Fields, document.URL}
}

// announcedIn reads the first few statuses and alerts, for an action that has no view to name them.
func announcedIn(ctx context.Context, page *refs.Page) (texts []string) {
	const most = 3
	const announcing = "[role=status], [role=alert], output"
	// Only the latest search can have its matches described, which one that was prefetched need not be.
	if countShown(ctx, page, announcing) <= 0 {
		return nil
	}
	target, _ := locator.Parse(announcing)
	matches, _ := page.Find(ctx, target) // Whatever fails here only leaves a check to other evidence.
	if matches = refs.OnlyVisible(matches); len(matches) == 0 {
		return nil
	}
	elements, _ := page.Describe(ctx, matches[:min(len(matches), most)])
	for _, element := range elements {
		if state, err := element.State(ctx); err == nil {
			texts = append(texts, state.Text)
		}
	}
	return texts
}

// selectorsOf names the element that an action met last, in each way that is known to have found it.
func selectorsOf(marks []refs.Mark) (selectors []string) {
	if len(marks) == 0 {
		return nil
	}
	mark := marks[len(marks)-1]
	if mark.Selector != "" {
		return []string{mark.Selector}
	}
	if target := mark.Target; len(target.Steps) > 0 && target.RefNumber() == 0 {
		selectors = append(selectors, target.Source)
	}
	if slices.Contains(mark.Sketch, mark.Traits.Role+" "+mark.Traits.Name) && mark.Traits.IsControl() && mark.Traits.Name != "" {
		selectors = append(selectors, "role="+mark.Traits.Role+"[name="+locator.Quote(mark.Traits.Name)+"]")
	}
	return selectors
}

func firstThat(texts []string, test func(string) bool) string {
	if at := slices.IndexFunc(texts, test); at >= 0 {
		return texts[at]
	}
	return ""
}

func holds(ctx context.Context, page *refs.Page, condition refs.Condition) bool {
	mismatch, err := page.Test(ctx, condition)
	return mismatch == nil && err == nil
}

// goneOf names the element that an action met last, if that no longer shows.
func goneOf(ctx context.Context, page *refs.Page, marks []refs.Mark) string {
	for _, selector := range selectorsOf(marks) {
		shown, known := shownMatches(ctx, page, selector)
		if known && len(shown) == 0 {
			return selector
		}
		// An element that is still called what it was spares the page a search by its name.
		if traits := marks[len(marks)-1].Traits; !known || shown[0].Is(traits.Role, traits.Name) {
			break
		}
	}
	return ""
}

// countShown is -1 if the page does not say.
func countShown(ctx context.Context, page *refs.Page, selector string) int {
	if shown, known := shownMatches(ctx, page, selector); known {
		return len(shown)
	}
	return -1
}

func shownMatches(ctx context.Context, page *refs.Page, selector string) (shown []refs.Match, known bool) {
	target, err := locator.Parse(selector)
	if err == nil {
		shown, err = page.Find(ctx, target)
	}
	return refs.OnlyVisible(shown), err == nil
}
