package help_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"tabwire/commands"
	"tabwire/commands/grammar"
	"tabwire/commands/grammar/peers"
	"tabwire/commands/topics/help"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

var updateReference = flag.Bool("update", false, "rewrite docs/commands.md")

// parseExample reads a command as a shell would pass it, up to any comment, pipe or redirection.
func parseExample(line string) (verb.Invocation, error) {
	words, err := shellquote.Split(regexp.MustCompile(`\s+[#|<>] .*`).ReplaceAllString(line, ""))
	if err != nil {
		return verb.Invocation{}, err
	}
	return grammar.NewParser(commands.Table()).Line(words, verb.Options{})
}

func TestEveryVerbHasItsHelp(t *testing.T) {
	for _, row := range commands.Table().Verbs() {
		call, err := parseExample(row.Example)
		// A verb that is of use only in a batch is shown as the first step of one.
		if words, _ := shellquote.Split(row.Example); err == nil && call.Verb.Name == "batch" && row.Name != "batch" {
			call, err = parseExample(words[1])
		}
		if err != nil || call.Verb.Name != row.Name {
			t.Errorf("%q is no example of %s: %v", row.Example, row.Name, err)
		}
		meanings := help.Meanings(row.New())
		meanings["its summary"] = row.Summary
		for term, meaning := range meanings {
			if meaning == "" {
				t.Errorf("%s has no text for %s", row.Name, term)
			}
		}
	}
}

func TestOverviewFitsTwoScreens(t *testing.T) {
	if lines := strings.Count(help.Overview(commands.Table()), "\n") + 1; lines > 48 {
		t.Errorf("help has %d lines", lines)
	}
}

func TestHintsForOtherToolsAreCommands(t *testing.T) {
	for _, spelling := range peers.All() {
		command, isCommand := strings.CutPrefix(spelling.Hint, "tabwire ")
		if !isCommand {
			continue
		}
		call, err := parseExample(command)
		if err == nil && call.Verb.Name == "help" {
			_, err = call.Command.Run(t.Context(), &verb.Env{Process: &verb.Process{Table: commands.Table()}})
		}
		if err != nil {
			t.Errorf("%s: %v", spelling.Hint, err)
		}
	}
}

func guide(t *testing.T) string {
	text, err := os.ReadFile("../../../skills/tabwire/SKILL.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func guideAndTopics(t *testing.T) string {
	return guide(t) + strings.Join(slices.Collect(maps.Values(help.Topics())), "")
}

// The guide runs at about 3.3 bytes to a token of o200k_base, so this keeps it well under 2,000.
func TestSkillIsShort(t *testing.T) {
	if size := len(guide(t)); size > 6000 {
		t.Errorf("SKILL.md has %d bytes", size)
	}
}

func TestSkillPointsToEveryTopic(t *testing.T) {
	for name := range help.Topics() {
		if !strings.Contains(guide(t), "`help "+name+"`") {
			t.Errorf("SKILL.md does not point to help %s", name)
		}
	}
}

func TestNoVerbHidesATopicOrAnErrorCode(t *testing.T) {
	for _, word := range commands.Table().FirstWords() {
		if _, _, isCode := fault.Lookup(word); isCode || help.Topics()[word] != "" {
			t.Errorf("help %s has two meanings", word)
		}
	}
}

func TestSkillOrATopicNamesEveryVerb(t *testing.T) {
	text := guideAndTopics(t)
	for _, row := range commands.Table().Verbs() {
		// A family may be written as "state save|load".
		name := strings.Replace(row.Name, " ", ` ([\w-]+\|)*`, 1)
		if !regexp.MustCompile("(`|\\$ tabwire )" + name + `\b`).MatchString(text) {
			t.Errorf("neither skills/tabwire/SKILL.md nor a file in topics/ names %s", row.Name)
		}
	}
}

func TestSkillAndTopicsNameOnlyFlagsThatExist(t *testing.T) {
	for _, quoted := range regexp.MustCompile("`([a-z][^`\n]*)`").FindAllStringSubmatch(guideAndTopics(t), -1) {
		first, _, _ := strings.Cut(quoted[1], " ")
		known := ""
		for _, row := range commands.Table().Verbs() {
			if row.Name == first || strings.HasPrefix(row.Name, first+" ") {
				known += fmt.Sprint(slices.Collect(maps.Keys(help.Meanings(row.New()))), slices.Collect(maps.Keys(help.Meanings(&verb.Options{}))))
			}
		}
		// What stands in quotes is another verb's command, as in a batch.
		own, _, _ := strings.Cut(quoted[1], "'")
		for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(own, -1) {
			if known != "" && !strings.Contains(known, flag+" ") && !strings.Contains(known, flag+"]") {
				t.Errorf("SKILL.md or a topic says %s, and %s has no %s", quoted[0], first, flag)
			}
		}
	}
}

func TestReference(t *testing.T) {
	const path = "../../../docs/commands.md"
	wanted := help.Reference(commands.Table())
	if *updateReference {
		if err := os.WriteFile(path, []byte(wanted), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != wanted {
		t.Errorf("docs/commands.md is not what the verb table says: run make docs (%v)", err)
	}
}
