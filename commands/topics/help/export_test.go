package help

import (
	"fmt"
	"strings"

	"tabwire/commands/verb"
)

// The table imports this package, so the tests that go through it stand outside, and reach in by this file.

var Overview = overview

// Topics has each topic's text, by its name.
func Topics() map[string]string {
	texts := map[string]string{}
	for _, each := range topics() {
		texts[each.term] = topic(each.term)
	}
	return texts
}

// Meanings has the help of each of a struct's arguments and flags.
func Meanings(grammar any) map[string]string {
	meanings := map[string]string{}
	for _, each := range syntaxOf(grammar).entries() {
		meanings[each.term] = each.meaning
	}
	return meanings
}

// Reference is docs/commands.md.
func Reference(table verb.Table) string {
	var page strings.Builder
	escape := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "[", `\[`).Replace
	list := func(heading string, entries []entry) {
		if len(entries) > 0 {
			fmt.Fprintf(&page, "\n| %s | Meaning |\n|---|---|\n", heading)
		}
		for _, each := range entries {
			fmt.Fprintf(&page, "| `%s` | %s |\n", strings.ReplaceAll(each.term, "|", `\|`), escape(each.meaning))
		}
	}
	page.WriteString("# Commands\n\n`make docs` writes this page from the verb table. `tabwire help VERB` prints the same for one verb.\n\n")
	page.WriteString("| Group | Verbs |\n|---|---|\n")
	for _, group := range table {
		var links []string
		for _, row := range group.Verbs {
			links = append(links, fmt.Sprintf("[%s](#%s)", row.Name, strings.ReplaceAll(row.Name, " ", "-")))
		}
		fmt.Fprintf(&page, "| %s | %s |\n", group.Title, strings.Join(links, ", "))
	}
	page.WriteString("\n## For every verb\n\nA TARGET is " + escape(targetForms) + ". These flags go before or after the verb.\n")
	list("Flag", syntaxOf(&verb.Options{}).entries())
	list("Exit status", exitStatuses())
	for _, group := range table {
		page.WriteString("\n## " + group.Title + "\n")
		for _, row := range group.Verbs {
			fmt.Fprintf(&page, "\n### %s\n\n`tabwire %s`\n\n%s.", row.Name, usage(&row), escape(row.Summary))
			if len(row.Aliases) > 0 {
				page.WriteString(" Also: `" + strings.Join(row.Aliases, "`, `") + "`.")
			}
			page.WriteString("\n\n```sh\ntabwire " + row.Example + "\n```\n")
			list("Argument", syntaxOf(row.New()).entries())
		}
	}
	return page.String()
}
