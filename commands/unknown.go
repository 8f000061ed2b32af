package commands

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tabwire/commands/peers"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/suggest"
)

const maxEchoedChars = 40

// unknownVerb explains a name that is no verb. The words after it may show which of another tool's verbs was meant.
func unknownVerb(name string, rest []string) error {
	second := ""
	if at := nextWord(rest, 0); at >= 0 {
		second = rest[at]
	}
	failure := fault.Usage("unknown_verb", "there is no verb %s", quote.Text(quote.Clip(name, maxEchoedChars)))
	seconds := subverbs(name)
	if len(seconds) > 0 {
		failure = fault.Usage("unknown_verb", "%s needs one of: %s", name, strings.Join(seconds, ", "))
	}
	if ours := peers.Verb(name, second); ours != "" {
		return failure.WithHint("%s", ours)
	}
	if nearest := suggest.Nearest(second, seconds); second != "" && nearest != "" {
		return failure.WithHint("did you mean %s %s? tabwire help %s lists them all", name, nearest, name)
	}
	if len(seconds) > 0 {
		return failure.WithHint("tabwire help %s", name)
	}
	names := firstWords()
	for _, verb := range Verbs() {
		names = append(names, verb.Aliases...)
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return failure.WithHint("did you mean %s? tabwire help lists them all", nearest)
	}
	return failure.WithHint("tabwire help")
}

func unknownFlag(word string, model *kong.Application, verb *Verb) error {
	failure := fault.Usage("unknown_flag", "%s has no flag %s", verb.Name, quote.Line(quote.Clip(word, maxEchoedChars)))
	if ours := peers.Flag(verb.Name, word); ours != "" {
		return failure.WithHint("%s", ours)
	}
	var names []string
	for _, flag := range model.Flags {
		names = append(names, flag.Name)
	}
	if nearest := suggest.Nearest(strings.TrimLeft(word, "-"), names); nearest != "" {
		return failure.WithHint("did you mean --%s? tabwire help %s lists them all", nearest, verb.Name)
	}
	return failure.WithHint("tabwire help %s    # put -- before a value that starts with a hyphen", verb.Name)
}

// withPeerHint gives our spelling for arguments that another tool's verb of the same name takes.
func withPeerHint(err error, verb *Verb, words []string) error {
	const unexpected = ": unexpected argument "
	if first := slices.Index(words, "--") + 1; first > 0 && first < len(words) && strings.Contains(err.Error(), unexpected) {
		if ours := peers.Arguments(verb.Name, words[first]); ours != "" {
			return fault.From(err).WithHint("%s", ours)
		}
	}
	return err
}

// firstWords lists the verbs' names, with one entry for a family such as state.
func firstWords() []string {
	var names []string
	for _, verb := range Verbs() {
		if first, _, _ := strings.Cut(verb.Name, " "); len(names) == 0 || names[len(names)-1] != first {
			names = append(names, first)
		}
	}
	return names
}
