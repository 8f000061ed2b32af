package help

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tabwire/commands/grammar"
	"tabwire/commands/verb"
)

const (
	helpWidth    = 100
	maxTermWidth = 30
)

type helpCommand struct {
	Verb []string `arg:"" optional:"" help:"A verb, a topic such as debugging, or an error code such as not_found."`
	All  bool     `help:"List every verb with its summary, and every global flag."`
}

type helpData struct {
	Text  string       `json:"text"`
	Verbs []listedVerb `json:"verbs"`
}

type listedVerb struct {
	Example string `json:"example"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Usage   string `json:"usage"`
}

func (c *helpCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	table := env.Table
	name := strings.Join(c.Verb, " ")
	family := slices.DeleteFunc(table.Verbs(), func(row *verb.Verb) bool { return name != "" && !strings.HasPrefix(row.Name, name+" ") })
	var text string
	switch row := table.Lookup(name); {
	case row != nil:
		text = explain(row) + "\n" + columns(summaries(family), "  ")
		family = append([]*verb.Verb{row}, family...)
	case name == "" && !c.All:
		text = overview(table)
	case name == "":
		text = columns(summaries(family), "") + "\nFlags for every verb:\n" + columns(syntaxOf(&verb.Options{}).entries(), "  ") +
			"\nTopics:\n" + columns(topics(), "  ")
	case len(family) > 0:
		text = columns(summaries(family), "") + "\nExample: tabwire " + family[0].Example
	case topic(name) != "":
		text = topic(name)
	case explainCode(name) != "":
		text = explainCode(name)
	default:
		return verb.Result{}, grammar.UnknownVerb(table, c.Verb[0], c.Verb[1:])
	}
	verbs := []listedVerb{}
	for _, row := range family {
		verbs = append(verbs, listedVerb{Name: row.Name, Usage: usage(row), Summary: row.Summary, Example: row.Example})
	}
	text = strings.TrimSpace(text)
	return verb.Result{Text: text, Data: helpData{Text: text, Verbs: verbs}, Value: text}, nil
}

func overview(table verb.Table) string {
	var groups []entry
	for _, group := range table {
		var usages []string
		for _, row := range group.Verbs {
			first, second, isFamily := strings.Cut(row.Name, " ")
			last := len(usages) - 1
			switch {
			case !isFamily:
				usages = append(usages, usage(&row))
			case last >= 0 && strings.HasPrefix(usages[last], first+" ") && table.Lookup(first) == nil:
				usages[last] += "|" + second
			default:
				usages = append(usages, row.Name)
			}
		}
		groups = append(groups, entry{group.Title, listed(usages)})
	}
	var flags, exits, topicNames []string
	for _, flag := range syntaxOf(&verb.Options{}).flags {
		flags = append(flags, strings.Replace(flagUsage(flag), ", ", "|", 1))
	}
	for _, status := range exitStatuses() {
		exits = append(exits, status.term+" "+status.meaning)
	}
	for _, each := range topics() {
		topicNames = append(topicNames, each.term)
	}
	return "tabwire drives a browser tab, one process per command. Each action prints what it changed.\n\n" +
		"  tabwire goto example.com     shows the page, with a ref such as e7 for each control\n" +
		"  tabwire click e7\n\n" +
		columns(groups, "") + "\n" +
		columns([]entry{{"TARGET", targetForms}, {"Any verb", listed(flags)}, {"Exit", listed(exits)}, {"Topics", listed(topicNames)}}, "") +
		"\nhelp VERB, help TOPIC and help CODE explain one; help --all sums up each. skill is an agent's guide."
}

func explain(row *verb.Verb) string {
	text := "tabwire " + usage(row) + "\n" + row.Summary + ".\n"
	if len(row.Aliases) > 0 {
		text += "Also: " + strings.Join(row.Aliases, ", ") + ".\n"
	}
	if entries := syntaxOf(row.New()).entries(); len(entries) > 0 {
		text += "\n" + columns(entries, "  ")
	}
	return text + "\nExample: tabwire " + row.Example + "\n"
}

func summaries(verbs []*verb.Verb) []entry {
	var entries []entry
	for _, row := range verbs {
		entries = append(entries, entry{usage(row), row.Summary})
	}
	return entries
}

// unbreakable stands for a space at which columns does not wrap.
const unbreakable = "\u00a0"

func listed(items []string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.Join(items, ",\n"), " ", unbreakable), "\n", " ")
}

// columns lays entries out with their meanings aligned and wrapped.
func columns(entries []entry, indent string) string {
	width := 0
	for _, each := range entries {
		if length := utf8.RuneCountInString(each.term); length <= maxTermWidth {
			width = max(width, length)
		}
	}
	var text strings.Builder
	for _, each := range entries {
		line := fmt.Sprintf("%s%-*s ", indent, width, each.term)
		for i, word := range strings.Split(each.meaning, " ") {
			if i > 0 && utf8.RuneCountInString(line+" "+word) > helpWidth {
				text.WriteString(line + "\n")
				line = strings.Repeat(" ", len(indent)+width+1)
			}
			line += " " + word
		}
		text.WriteString(line + "\n")
	}
	return strings.ReplaceAll(text.String(), unbreakable, " ")
}
