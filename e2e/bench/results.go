package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tabwire/e2e/harness"
)

// result is one line of the data file. A figure that was not measured is "".
type result struct {
	section, work, page, elements, unit string
	tabwire, inBatch, inPlaybook        string
	agent, playwright                   string
}

const dataHeader = "section,work,page,elements,unit,tabwire,tabwire in a batch,tabwire in a playbook,agent-browser,playwright\n"

func (r *result) fields() []*string {
	return []*string{&r.section, &r.work, &r.page, &r.elements, &r.unit, &r.tabwire, &r.inBatch, &r.inPlaybook, &r.agent, &r.playwright}
}

func (r result) csv() []byte {
	var cells []string
	for _, field := range r.fields() {
		cells = append(cells, *field)
	}
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{cells}) // A buffer takes anything.
	return line.Bytes()
}

// speedUp is how many times as fast as its peer tabwire is.
func (r result) speedUp() float64 { return number(cmp.Or(r.agent, r.playwright)) / number(r.tabwire) }

func number(figure string) float64 {
	value, _ := strconv.ParseFloat(figure, 64) // What was not measured is 0.
	return value
}

func dataPath() string { return filepath.Join(harness.Root(), "docs", "timings.csv") }

func (b *bench) load() {
	text, err := os.ReadFile(dataPath())
	b.check(err)
	lines, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	b.check(err)
	for _, cells := range lines[1:] {
		var each result
		for i, field := range each.fields() {
			*field = cells[i]
		}
		b.results = append(b.results, each)
	}
}

// measure runs a section, and puts its results in the place of those that it gave before.
func (b *bench) measure(section string, run func()) {
	isOld := func(each result) bool { return each.section == section }
	at := slices.IndexFunc(b.results, isOld)
	if b.results = slices.DeleteFunc(b.results, isOld); at < 0 {
		at = len(b.results)
	}
	b.section, b.fresh = section, nil
	run()
	b.results = slices.Insert(b.results, at, b.fresh...)
	text := []byte(dataHeader)
	for _, each := range b.results {
		text = append(text, each.csv()...)
	}
	b.check(os.WriteFile(dataPath(), text, 0o600))
}

func (b *bench) note(each result) {
	each.section, each.unit = b.section, cmp.Or(each.unit, "ms")
	b.fresh = append(b.fresh, each)
	fmt.Printf("%s", each.csv())
}

// compare races tabwire and agent-browser at one piece of work.
func (b *bench) compare(work string, on page, ours, theirs func()) {
	took := b.race(ours, theirs)
	b.note(on.result(work, ms(took[0]), ms(took[1])))
}

// find returns a section's results for work that starts with these words.
func (b *bench) find(section, work string) []result {
	return slices.DeleteFunc(slices.Clone(b.results), func(each result) bool {
		return each.section != section || !strings.HasPrefix(each.work, work)
	})
}
