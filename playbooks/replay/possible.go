package replay

import (
	"cmp"
	"maps"
	"slices"

	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// A value with more forms than this is shown as its placeholder.
const maxPossibleValues = 100

type variable struct {
	book *playbooks.Playbook
	name string
}

// source is a value that a variable may get, as it is written in a playbook. One without a book comes from the run.
type source struct {
	book *playbooks.Playbook
	tree any
	each bool // the variable gets each of its items
}

// possibleValues follows values from where they are written, through set, for_each and invoke, in whatever order.
type possibleValues struct {
	books   []*playbooks.Playbook
	sources map[variable][]source
	known   map[variable][]any
}

func possibleValuesOf(book *playbooks.Playbook) *possibleValues {
	p := &possibleValues{books: book.WithLinked(), sources: map[variable][]source{}, known: map[variable][]any{}}
	for _, need := range book.Needs {
		p.add(book, need.Name, source{})
	}
	for _, each := range p.books {
		p.read(each)
	}
	return p
}

func (p *possibleValues) add(book *playbooks.Playbook, name string, from source) {
	p.sources[variable{book, name}] = append(p.sources[variable{book, name}], from)
}

func (p *possibleValues) read(book *playbooks.Playbook) {
	for _, declared := range book.Vars {
		if declared.Default != nil && !declared.Secret {
			p.add(book, declared.Name, source{book: book, tree: declared.Default})
		}
	}
	if book.BaseURL != nil {
		p.add(book, playbooks.BaseURLVar, source{book: book, tree: *book.BaseURL})
	}
	for step := range book.AllSteps() {
		p.add(book, step.Output, source{})
		switch step.Verb.Name {
		case playbooks.Ask:
			p.add(book, step.Args.Text("var"), source{})
		case playbooks.ForEach:
			p.add(book, step.Args.Text("var"), source{book: book, tree: step.Args.Get("items"), each: true})
		case playbooks.Set, playbooks.Invoke:
			for name, tree := range assignments(step) {
				p.add(cmp.Or(step.Invokes, book), name, source{book: book, tree: tree})
			}
		}
		if step.Login != nil {
			for _, name := range step.Login.Inputs {
				p.pass(book, step.Login, name)
			}
		}
	}
	for _, other := range book.Linked() {
		if other.BaseURL == nil {
			p.pass(book, other, playbooks.BaseURLVar)
		}
	}
}

func (p *possibleValues) pass(from, to *playbooks.Playbook, name string) {
	if len(p.sources[variable{from, name}]) > 0 {
		p.add(to, name, source{book: from, tree: vars.Parse("{" + name + "}")})
	}
}

// unknown stands for a value that only the run can know.
type unknown struct{}

func (p *possibleValues) valuesOf(v variable) []any {
	if values, asked := p.known[v]; asked {
		return values
	}
	p.known[v] = []any{unknown{}} // for a variable that is made from itself
	isSecret := slices.ContainsFunc(v.book.Vars, func(declared playbooks.Var) bool { return declared.Name == v.name && declared.Secret })
	var values []any
	for _, from := range p.sources[v] {
		if from.book == nil || isSecret {
			values = append(values, unknown{})
			continue
		}
		for _, value := range p.resolve(from.book, from.tree) {
			if items, isList := value.([]any); isList && from.each {
				values = append(values, items...)
			} else {
				values = append(values, value)
			}
		}
	}
	if len(values) > 0 {
		p.known[v] = values
	}
	return p.known[v]
}

// resolve gives each form that a tree can take.
func (p *possibleValues) resolve(book *playbooks.Playbook, tree any) (forms []any) {
	used := map[string]bool{}
	vars.Leaves(tree, func(leaf any) {
		template, _ := leaf.(vars.Template)
		for _, ref := range template.Refs {
			used[ref.Name] = true
		}
	})
	scopes := []vars.Scope{{}}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		values := p.valuesOf(variable{book, name})
		if len(scopes)*len(values) > maxPossibleValues {
			continue
		}
		var wider []vars.Scope
		for _, scope := range scopes {
			for _, value := range values {
				scope := maps.Clone(scope)
				if _, open := value.(unknown); !open {
					scope[name] = vars.Binding{Value: value}
				}
				wider = append(wider, scope)
			}
		}
		scopes = wider
	}
	for _, scope := range scopes {
		forms = append(forms, scope.Preview(tree))
	}
	return forms
}

func (p *possibleValues) texts(book *playbooks.Playbook, tree any) (texts []string) {
	for _, form := range p.resolve(book, tree) {
		vars.Leaves(form, func(leaf any) { texts = append(texts, vars.Text(leaf)) })
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
