package grammar

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tabwire/commands/grammar/peers"
	"tabwire/commands/verb"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/internal/suggest"
)

const maxEchoedChars = 40

// UnknownVerb explains a name that is no verb. The words after it may show which of another tool's verbs was meant.
func UnknownVerb(table verb.Table, name string, rest []string) error {
	second := ""
	if at := nextWord(rest, 0); at >= 0 {
		second = rest[at]
	}
	failure := fault.New("unknown_verb", "there is no verb %s", quote.Text(quote.Clip(name, maxEchoedChars)))
	seconds := table.SecondWords(name)
	if len(seconds) > 0 {
		failure = fault.New("unknown_verb", "%s needs one of: %s", name, strings.Join(seconds, ", "))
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
	names := table.FirstWords()
	for _, row := range table.Verbs() {
		names = append(names, row.Aliases...)
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return failure.WithHint("did you mean %s? tabwire help lists them all", nearest)
	}
	return failure.WithHint("tabwire help")
}

func unknownFlag(word string, model *kong.Application, row *verb.Verb) error {
	failure := fault.New("unknown_flag", "%s has no flag %s", row.Name, quote.Line(quote.Clip(word, maxEchoedChars)))
	if ours := peers.Flag(row.Name, word); ours != "" {
		return failure.WithHint("%s", ours)
	}
	var names []string
	for _, flag := range model.Flags {
		names = append(names, flag.Name)
	}
	if nearest := suggest.Nearest(strings.TrimLeft(word, "-"), names); nearest != "" {
		return failure.WithHint("did you mean --%s? tabwire help %s lists them all", nearest, row.Name)
	}
	return failure.WithHint("tabwire help %s    # put -- before a value that starts with a hyphen", row.Name)
}

// withPeerHint gives our spelling for arguments that another tool's verb of the same name takes.
func withPeerHint(err error, row *verb.Verb, words []string) error {
	const unexpected = ": unexpected argument "
	if first := slices.Index(words, "--") + 1; first > 0 && first < len(words) && strings.Contains(err.Error(), unexpected) {
		if ours := peers.Arguments(row.Name, words[first]); ours != "" {
			return fault.From(err).WithHint("%s", ours)
		}
	}
	return err
}
