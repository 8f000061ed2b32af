package playwright

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

//go:embed helpers.js
var helperSource string

// call writes a call of a helper, which the test then gets a copy of.
func (x *exporter) call(helper string, args ...string) string {
	x.helpers[helper] = true
	return helper + "(" + strings.Join(withoutEmpty(args), ", ") + ")"
}

// helperCopies returns the helpers that were called, and those that they call.
func (x *exporter) helperCopies() (copies []string) {
	functions := regexp.MustCompile(`(?ms)^/\*\*(?:[^\n]*\*/|\n.*?\*/)\nexport (?:async )?function (\w+).*?^\}$`).FindAllStringSubmatch(helperSource, -1)
	// A helper calls only those above it.
	for i, caller := range slices.Backward(functions) {
		for _, above := range functions[:i] {
			if x.helpers[caller[1]] && strings.Contains(caller[0], above[1]+"(") {
				x.helpers[above[1]] = true
			}
		}
	}
	types := regexp.MustCompile(`\{(Page|Frame|Locator)\b[^}]*\}`)
	for _, function := range functions {
		if x.helpers[function[1]] {
			typed := types.ReplaceAllString(function[0], `{import("@playwright/test").$1}`)
			copies = append(copies, strings.Replace(typed, "\nexport ", "\n", 1))
		}
	}
	return copies
}
