package commands

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"tabwire/commands/peers"
	"tabwire/commands/skill"
)

var updateReference = flag.Bool("update", false, "rewrite docs/commands.md")

// parseExample reads a command as a shell would pass it, up to any comment, pipe or redirection.
func parseExample(line string) (Invocation, error) {
	words, err := shellquote.Split(regexp.MustCompile(`\s+[#|<>] .*`).ReplaceAllString(line, ""))
	if err != nil {
		return Invocation{}, err
	}
	return Parse(words, Options{})
}

func TestEveryVerbHasItsHelp(t *testing.T) {
	for _, verb := range Verbs() {
		if call, err := parseExample(verb.Example); err != nil || call.Verb != verb {
			t.Errorf("%q is no example of %s: %v", verb.Example, verb.Name, err)
		}
		for _, each := range append(syntaxOf(verb.New()).entries(), entry{"its summary", verb.Summary}) {
			if each.meaning == "" {
				t.Errorf("%s has no text for %s", verb.Name, each.term)
			}
		}
	}
}

func TestOverviewFitsTwoScreens(t *testing.T) {
	if lines := strings.Count(overview(), "\n") + 1; lines > 48 {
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
		if help, isHelp := call.Command.(*helpCommand); isHelp && err == nil {
			_, err = help.Run(t.Context(), nil)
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
	for _, verb := range Verbs() {
		// A family may be written as "state save|load".
		name := strings.Replace(verb.Name, " ", ` ([\w-]+\|)*`, 1)
		if !regexp.MustCompile("(`|\\$ tabwire )" + name + `\b`).MatchString(skill.Guide) {
			t.Errorf("SKILL.md does not name %s", verb.Name)
		}
	}
}

func TestSkillNamesOnlyFlagsThatExist(t *testing.T) {
	for _, quoted := range regexp.MustCompile("`([a-z][^`\n]*)`").FindAllStringSubmatch(skill.Guide, -1) {
		first, _, _ := strings.Cut(quoted[1], " ")
		known := ""
		for _, verb := range Verbs() {
			if verb.Name == first || strings.HasPrefix(verb.Name, first+" ") {
				known += fmt.Sprint(syntaxOf(verb.New()).entries(), syntaxOf(&Options{}).entries())
			}
		}
		// What stands in quotes is another verb's command, as in a batch.
		own, _, _ := strings.Cut(quoted[1], "'")
		for _, flag := range regexp.MustCompile(`--[a-z-]+`).FindAllString(own, -1) {
			if known != "" && !strings.Contains(known, flag+" ") {
				t.Errorf("SKILL.md says %s, and %s has no %s", quoted[0], first, flag)
			}
		}
	}
}

func TestReference(t *testing.T) {
	const path = "../docs/commands.md"
	wanted := reference()
	if *updateReference {
		if err := os.WriteFile(path, []byte(wanted), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != wanted {
		t.Errorf("docs/commands.md is not what the verb table says: run make docs (%v)", err)
	}
}

func reference() string {
	var page strings.Builder
	escape := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "[", `\[`).Replace
	table := func(heading string, entries []entry) {
		if len(entries) > 0 {
			fmt.Fprintf(&page, "\n| %s | Meaning |\n|---|---|\n", heading)
		}
		for _, each := range entries {
			fmt.Fprintf(&page, "| `%s` | %s |\n", strings.ReplaceAll(each.term, "|", `\|`), escape(each.meaning))
		}
	}
	page.WriteString("# Commands\n\n`make docs` writes this page from the verb table. `tabwire help VERB` prints the same for one verb.\n\n")
	page.WriteString("| Group | Verbs |\n|---|---|\n")
	for _, group := range Groups() {
		var links []string
		for _, verb := range group.Verbs {
			links = append(links, fmt.Sprintf("[%s](#%s)", verb.Name, strings.ReplaceAll(verb.Name, " ", "-")))
		}
		fmt.Fprintf(&page, "| %s | %s |\n", group.Title, strings.Join(links, ", "))
	}
	page.WriteString("\n## For every verb\n\nA TARGET is " + escape(targetForms) + ". These flags go before or after the verb.\n")
	table("Flag", syntaxOf(&Options{}).entries())
	table("Exit status", exitStatuses())
	for _, group := range Groups() {
		page.WriteString("\n## " + group.Title + "\n")
		for _, verb := range group.Verbs {
			fmt.Fprintf(&page, "\n### %s\n\n`tabwire %s`\n\n%s.", verb.Name, usage(&verb), escape(verb.Summary))
			if len(verb.Aliases) > 0 {
				page.WriteString(" Also: `" + strings.Join(verb.Aliases, "`, `") + "`.")
			}
			page.WriteString("\n\n```sh\ntabwire " + verb.Example + "\n```\n")
			table("Argument", syntaxOf(verb.New()).entries())
		}
	}
	return page.String()
}
