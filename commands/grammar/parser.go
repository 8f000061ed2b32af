// Package grammar makes a command line's words, or a playbook step's values, into an Invocation. Both go through
// the verb's tagged struct, so they have the same defaults and checks.
package grammar

import (
	"io"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"tabwire/commands/verb"
	"tabwire/internal/fault"
)

// Parser builds each verb's grammar once, which costs more than all else in a line or a step. It is for one goroutine.
type Parser struct {
	table    verb.Table
	grammars map[grammarKey]*verbGrammar
}

type grammarKey struct {
	verb        *verb.Verb
	withGlobals bool
}

// NewParser returns a parser for the verbs of a table.
func NewParser(table verb.Table) *Parser {
	return &Parser{table: table, grammars: map[grammarKey]*verbGrammar{}}
}

func (p *Parser) grammar(row *verb.Verb, withGlobals bool) (known *verbGrammar, err error) {
	key := grammarKey{row, withGlobals}
	if p.grammars[key] == nil {
		p.grammars[key], err = newVerbGrammar(row, withGlobals)
	}
	return p.grammars[key], err
}

// verbGrammar gives kong one verb, so that start-up does not grow with the table.
type verbGrammar struct {
	verb    *verb.Verb
	kong    *kong.Kong
	fields  []*kong.Value
	command verb.Command // these two are what kong fills
	options verb.Options
}

func newVerbGrammar(row *verb.Verb, withGlobals bool) (g *verbGrammar, err error) {
	g = &verbGrammar{verb: row, command: row.New()}
	root := struct{ kong.Plugins }{kong.Plugins{g.command}}
	if withGlobals {
		root.Plugins = append(root.Plugins, &g.options)
	}
	g.kong, err = kong.New(&root, kong.Name("tabwire"), kong.NoDefaultHelp(), kong.Writers(io.Discard, io.Discard),
		kong.WithHyphenPrefixedParameters(true))
	if err != nil {
		return nil, err
	}
	g.fields = stepFields(g.kong.Model, row)
	return g, nil
}

// parse returns a command that shares nothing with the grammar, or with the next one.
func (g *verbGrammar) parse(words []string) (verb.Invocation, error) {
	// Kong resets each value before a parse, but not these.
	for _, field := range g.fields {
		if field.Set = false; field.Flag != nil {
			field.Flag.Negated = false
		}
	}
	parsed, err := g.kong.Parse(words)
	if err != nil {
		return verb.Invocation{}, usageError(err, g.verb)
	}
	if err := refuseEmptyChoice(parsed); err != nil {
		return verb.Invocation{}, err
	}
	call := verb.Invocation{Verb: g.verb, Command: g.verb.New(), Options: g.options}
	copyCommand(call.Command, g.command)
	return call, nil
}

// refuseEmptyChoice stops an unset shell variable from sending a command to the default browser, tab or frame.
func refuseEmptyChoice(parsed *kong.Context) error {
	for _, given := range parsed.Path {
		flag := given.Flag
		if flag != nil && flag.Tag.Has("nonempty") && strings.TrimSpace(flag.Target.String()) == "" {
			return fault.EmptyChoice("--" + flag.Name)
		}
	}
	return nil
}

func copyCommand(to, from verb.Command) { reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from).Elem()) }
