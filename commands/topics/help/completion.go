package help

import (
	"context"
	"embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tabwire/cdp/chrome"
	"tabwire/commands/grammar"
	"tabwire/commands/verb"
	"tabwire/internal/home"
)

// The scripts only pass the command line back to tabwire, so they never fall behind the verb table.
//
//go:embed shells
var shellScripts embed.FS

type completionCommand struct {
	Shell string   `arg:"" enum:"bash,zsh,fish" help:"The shell. The top of its script says how to load it."`
	Words []string `arg:"" optional:"" sep:"none" name:"word" help:"What the script passes: the words typed so far, whose last one is completed."`
}

type scriptData struct {
	Script string `json:"script"`
}

type candidatesData struct {
	Candidates []string `json:"candidates"`
}

func (c *completionCommand) Run(_ context.Context, env *verb.Env) (verb.Result, error) {
	if len(c.Words) == 0 {
		script, err := shellScripts.ReadFile("shells/tabwire." + c.Shell)
		return verb.ResultUnless(err, strings.TrimSpace(string(script)), scriptData{Script: string(script)})
	}
	last := len(c.Words) - 1
	var lines []string
	for _, each := range candidates(env, c.Words[:last], c.Words[last]) {
		if strings.HasPrefix(each.term, c.Words[last]) {
			lines = append(lines, each.term+"\t"+each.meaning)
		}
	}
	return verb.Result{Text: strings.Join(lines, "\n"), Data: candidatesData{Candidates: lines}}, nil
}

// candidates lists what may follow the words. With none, the shell offers files.
func candidates(env *verb.Env, before []string, current string) []entry {
	if slices.Contains(before, "--") {
		return nil
	}
	table := env.Table
	name, rest := grammar.TakeVerb(table, before)
	var known syntax
	if row := table.Lookup(name); row != nil {
		known = syntaxOf(row.New())
	}
	known.flags = append(known.flags, syntaxOf(&verb.Options{}).flags...)
	arguments, awaiting := known.scan(rest)
	switch {
	case awaiting != nil:
		return flagValues(env, awaiting)
	case strings.HasPrefix(current, "-"):
		var flags []entry
		for _, flag := range known.flags {
			flags = append(flags, entry{"--" + flag.Name, flag.Help})
		}
		return flags
	case name == "help" && len(arguments) == 0:
		return append(nextVerbWords(table, ""), topics()...)
	case name == "help":
		return nextVerbWords(table, strings.Join(arguments, " "))
	}
	var found []entry
	if len(arguments) == 0 {
		found = nextVerbWords(table, name)
	}
	if len(arguments) < len(known.arguments) {
		found = append(found, bare(choices(known.arguments[len(arguments)]))...)
	}
	return found
}

// scan picks the arguments out of words, and the flag that still lacks its value.
func (s syntax) scan(words []string) (arguments []string, awaiting *kong.Flag) {
	for _, word := range words {
		at := slices.IndexFunc(s.flags, func(flag *kong.Flag) bool { return word == "--"+flag.Name || word == "-"+string(flag.Short) })
		switch {
		case awaiting != nil:
			awaiting = nil
		case at >= 0 && !s.flags[at].IsBool():
			awaiting = s.flags[at]
		case !strings.HasPrefix(word, "-"):
			arguments = append(arguments, word)
		}
	}
	return arguments, awaiting
}

// nextVerbWords lists the verbs' first words, or the second words that go with a first.
func nextVerbWords(table verb.Table, first string) []entry {
	var words []entry
	if first == "" {
		for _, word := range table.FirstWords() {
			meaning := strings.Join(table.SecondWords(word), ", ")
			if row := table.Lookup(word); row != nil {
				meaning = row.Summary
			}
			words = append(words, entry{word, meaning})
		}
	}
	for _, second := range table.SecondWords(first) {
		words = append(words, entry{second, table.Lookup(first + " " + second).Summary})
	}
	return words
}

func flagValues(env *verb.Env, flag *kong.Flag) []entry {
	values := choices(flag.Value)
	switch flag.Name {
	case "session":
		values, _ = env.Pool.Bookmarks.Names()
	case "profile":
		for _, profile := range chrome.Profiles(env.Home) {
			values = append(values, profile.Name)
		}
	}
	// A stray file's name must not reach the shell's command line.
	return bare(slices.DeleteFunc(values, func(value string) bool { return home.CheckName(flag.Name, value) != nil }))
}

func bare(words []string) []entry {
	var entries []entry
	for _, word := range words {
		entries = append(entries, entry{term: word})
	}
	return entries
}
