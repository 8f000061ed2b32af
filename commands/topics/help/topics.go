package help

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/fault"
)

// A topic is a short page on one kind of work, which the agent's guide points to. Its first line is its summary.
//
//go:embed topics
var topicFiles embed.FS

// topics lists each topic's name and summary.
func topics() []entry {
	files, _ := topicFiles.ReadDir("topics")
	var entries []entry
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".md")
		heading, _, _ := strings.Cut(topic(name), "\n")
		entries = append(entries, entry{name, strings.TrimPrefix(heading, "# ")})
	}
	return entries
}

// topic is the text of a topic, or "" if there is none of that name.
func topic(name string) string {
	text, _ := topicFiles.ReadFile("topics/" + name + ".md")
	return string(text)
}

// explainCode says what an error code means, or "" if there is no such code.
func explainCode(code string) string {
	exit, meaning, found := fault.Lookup(code)
	if !found {
		return ""
	}
	statuses := exitStatuses()
	status := statuses[slices.IndexFunc(statuses, func(each entry) bool { return each.term == strconv.Itoa(exit) })]
	return fmt.Sprintf("%s is an error code. %s\nExit status %s: %s.", code, meaning, status.term, status.meaning)
}
