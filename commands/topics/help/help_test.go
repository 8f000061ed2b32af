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
	"tabwire/commands/topics/help/skill"
	"tabwire/commands/verb"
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
		if call, err := parseExample(row.Example); err != nil || call.Verb.Name != row.Name {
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

// The guide runs at about 3.3 bytes to a token of o200k_base, so this keeps it well under 2,000.
func TestSkillIsShort(t *testing.T) {
	if len(skill.Guide) > 6000 {
		t.Errorf("SKILL.md has %d bytes", len(skill.Guide))
	}
}

func TestSkillNamesEveryVerb(t *testing.T) {
	for _, row := range commands.Table().Verbs() {
		// A family may be written as "state save|load".
		name := strings.Replace(row.Name, " ", ` ([\w-]+\|)*`, 1)
		if !regexp.MustCompile("(`|\\$ tabwire )" + name + `\b`).MatchString(skill.Guide) {
			t.Errorf("SKILL.md does not name %s", row.Name)
		}
	}
}

func TestSkillNamesOnlyFlagsThatExist(t *testing.T) {
	for _, quoted := range regexp.MustCompile("`([a-z][^`\n]*)`").FindAllStringSubmatch(skill.Guide, -1) {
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
				t.Errorf("SKILL.md says %s, and %s has no %s", quoted[0], first, flag)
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
