package playbooks

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"tabwire/internal/fault"
	"tabwire/playbooks/vars"
	"tabwire/playbooks/yamldoc"
)

const maxInvokeDepth = 32

// Load finds a playbook by path or name, and validates it with all that it invokes.
func (l Library) Load(pathOrName string) (*Playbook, error) {
	source, err := l.Find(pathOrName)
	if err != nil {
		return nil, err
	}
	return l.Open(source)
}

// Open is Load for a file that has been found.
func (l Library) Open(source Source) (*Playbook, error) {
	loading := &loader{library: l, loaded: map[string]*Playbook{}, known: map[string]*actionGrammar{}}
	book, err := loading.load(source)
	if err == nil {
		err = loading.err()
	}
	if err != nil {
		return nil, err
	}
	return book, nil
}

// loader reads each file once, however many steps invoke it.
type loader struct {
	problems

	library Library
	loaded  map[string]*Playbook
	chain   []Source // the files being read, each invoked by the one before
	known   map[string]*actionGrammar
}

type actionGrammar struct {
	verb *Verb
	keys []Key // the verb's own, and those of every step
}

func (l *loader) load(source Source) (*Playbook, error) {
	if book := l.loaded[source.Identity()]; book != nil {
		return book, nil
	}
	text, err := source.read()
	if err != nil {
		return nil, err
	}
	root, err := yamldoc.Parse(source.Path, text)
	if err != nil {
		return nil, err
	}
	book := &Playbook{Source: source, Name: source.Stem(), text: text}
	l.chain = append(l.chain, source)
	newParser(l, book).file(root)
	l.chain = l.chain[:len(l.chain)-1]

	digest := sha256.New()
	digest.Write(text)
	for _, other := range book.Linked() {
		digest.Write([]byte(other.Digest))
	}
	book.Digest = hex.EncodeToString(digest.Sum(nil))
	l.loaded[source.Identity()] = book
	return book, nil
}

// link loads the playbook that a step names. It returns nil after a problem.
func (p *parser) link(node *yaml.Node) *Playbook {
	if node.Value == "" || len(vars.Parse(node.Value).Refs) > 0 {
		p.add(p.at(node), "wrong_type", "to choose between playbooks, give each its own step with if", "a playbook is named by literal text")
		return nil
	}
	source, err := p.library.findFrom(p.book.Source, node.Value)
	if err == nil {
		err = p.checkChain(source)
	}
	var book *Playbook
	if err == nil {
		book, err = p.load(source)
	}
	if err != nil {
		p.addError(p.at(node), err)
	}
	return book
}

func (l *loader) checkChain(next Source) error {
	if len(l.chain) >= maxInvokeDepth {
		return fault.New("over_limit", "playbooks invoke each other beyond the limit of %d levels", maxInvokeDepth).
			WithHint("invoke them one after another instead")
	}
	start := slices.IndexFunc(l.chain, func(open Source) bool { return open.Identity() == next.Identity() })
	if start < 0 {
		return nil
	}
	var names []string
	for _, source := range l.chain[start:] {
		names = append(names, source.Path)
	}
	return fault.New("invoke_cycle", "playbooks invoke each other in a cycle: %s → %s", strings.Join(names, " → "), next.Path).
		WithHint("use repeat for a loop")
}

// grammar returns nil for an unknown action.
func (l *loader) grammar(action string) *actionGrammar {
	if known, asked := l.known[action]; asked {
		return known
	}
	l.known[action] = nil
	if verb := Describe(l.library.Catalog, action); verb != nil {
		l.known[action] = &actionGrammar{verb: verb, keys: StepKeys(verb)}
	}
	return l.known[action]
}

func (l *loader) navigateVerb() string {
	if known := l.grammar(navigateAction); known != nil {
		return known.verb.Name
	}
	return navigateAction
}
