package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tabwire/e2e/harness"
)

// writeTables rewrites what the docs have between <!-- bench:NAME --> and <!-- /bench -->, from the results.
func (b *bench) writeTables() {
	for file, blocks := range map[string]map[string]string{
		"README.md":          {"headline": b.headline()},
		"docs/benchmarks.md": {"machine": b.machine(), "speed": b.speedTable(), "trips": b.tripsTable(), "tokens": b.tokensSentence(), "suite": b.suiteTable()},
	} {
		path := filepath.Join(harness.Root(), file)
		text, err := os.ReadFile(path)
		b.check(err)
		for name, block := range blocks {
			start, end := "<!-- bench:"+name+" -->\n", "<!-- /bench -->"
			before, rest, _ := strings.Cut(string(text), start)
			_, after, found := strings.Cut(rest, end)
			if !found {
				b.Fatalf("%s lacks the markers of %s", file, name)
			}
			text = []byte(before + start + block + "\n" + end + after)
		}
		b.check(os.WriteFile(path, text, 0o600))
	}
}

func (b *bench) machine() string { return b.find("machine", "")[0].work + "\n" }

func (b *bench) headline() string {
	return table("Work | Times as fast",
		[]string{"A step on a large page", speedUps(large(b.find("pages", step)))},
		[]string{"A whole snapshot of a large page", speedUps(large(b.find("pages", snapshot)))},
		[]string{"A step that redraws a large page", speedUps(b.find("changes", ""))},
		[]string{"A scripted task on Gitea", speedUps(b.find("task", ""))},
		[]string{"A step on a tiny page", speedUps(tiny(b.find("pages", step)))},
		[]string{"Single commands on a tiny page, with no view", speedUps(b.find("commands", ""))})
}

func (b *bench) speedTable() string {
	var rows [][]string
	add := func(name string, results ...result) {
		if len(results) > 0 {
			ours := geometricMean(results, func(each result) float64 { return number(each.tabwire) })
			theirs := geometricMean(results, func(each result) float64 { return number(each.agent) })
			rows = append(rows, []string{name, ms(ours), ms(theirs), speedUps(results)})
		}
	}
	for _, work := range []string{step, snapshot, load} {
		add(work+", tiny page", tiny(b.find("pages", work))...)
		add(work+", large pages", large(b.find("pages", work))...)
	}
	for _, each := range b.find("batches", "") {
		size := "tiny"
		if isLarge(each) {
			size = "large"
		}
		add(each.work+", "+size+" page", each)
	}
	for _, each := range slices.Concat(b.find("changes", ""), b.find("task", ""), b.find("tabs", "")) {
		add(each.work, each)
	}
	add("Single commands, no view", b.find("commands", "")...)
	return table("Work | tabwire (ms) | agent-browser (ms) | Times as fast", rows...)
}

func (b *bench) tripsTable() string {
	var rows [][]string
	for _, each := range b.find("trips", "") {
		rows = append(rows, []string{each.work, each.tabwire, each.agent})
	}
	return table("Round trips | tabwire | agent-browser", rows...)
}

func (b *bench) tokensSentence() string {
	whole, first := large(b.find("tokens", snapshot)), large(b.find("tokens", defaultView))
	if len(whole) == 0 {
		return ""
	}
	share := geometricMean(whole, func(each result) float64 { return 100 / each.speedUp() })
	most := slices.MaxFunc(first, func(a, b result) int { return cmp.Compare(number(a.tabwire), number(b.tabwire)) })
	return fmt.Sprintf("On large pages a whole snapshot takes %.0f%% of agent-browser's tokens (o200k_base), and the default view at most %s.\n", share, most.tabwire)
}

func (b *bench) suiteTable() string {
	var rows [][]string
	for _, each := range b.find("suite", "") {
		rows = append(rows, []string{each.work, each.tabwire, each.playwright, times(each.speedUp())})
	}
	return table("Playwright's browser | tabwire (ms) | Playwright Test (ms) | Times as fast", rows...)
}

func isLarge(each result) bool { return number(each.elements) >= largeFrom }

func large(results []result) []result {
	return slices.DeleteFunc(results, func(each result) bool { return !isLarge(each) })
}

func tiny(results []result) []result {
	return slices.DeleteFunc(results, func(each result) bool { return each.page != smallForm })
}

// speedUps gives the mean, and of several results the worst and the best too.
func speedUps(results []result) string {
	if len(results) == 0 {
		return ""
	}
	mean := times(geometricMean(results, result.speedUp))
	if len(results) == 1 {
		return mean
	}
	bySpeedUp := func(a, b result) int { return cmp.Compare(a.speedUp(), b.speedUp()) }
	return fmt.Sprintf("%s (%s to %s)", mean, times(slices.MinFunc(results, bySpeedUp).speedUp()), times(slices.MaxFunc(results, bySpeedUp).speedUp()))
}

func geometricMean(results []result, figure func(result) float64) float64 {
	sum := 0.0
	for _, each := range results {
		sum += math.Log(figure(each))
	}
	return math.Exp(sum / float64(len(results)))
}

func table(header string, rows ...[]string) string {
	lines := []string{"| " + header + " |", "|---" + strings.Repeat("|--:", strings.Count(header, "|")) + "|"}
	for _, cells := range rows {
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
	}
	return strings.Join(lines, "\n") + "\n"
}

func ms(milliseconds float64) string {
	if milliseconds >= 100 {
		return fmt.Sprintf("%.0f", milliseconds)
	}
	return fmt.Sprintf("%.1f", milliseconds)
}

func times(ratio float64) string {
	if ratio >= 10 {
		return fmt.Sprintf("%.0fx", ratio)
	}
	return fmt.Sprintf("%#.2gx", ratio)
}
