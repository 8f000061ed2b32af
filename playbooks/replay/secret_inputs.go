package replay

import (
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// SecretInputs lists the variables of a playbook that are secret, or whose value it passes on to one that is.
func SecretInputs(book *playbooks.Playbook) (names []string) {
	possible, seen := possibleValuesOf(book), map[variable]bool{}
	var follow func(v variable)
	follow = func(v variable) {
		if seen[v] {
			return
		}
		if seen[v] = true; v.book == book {
			names = append(names, v.name)
		}
		for _, from := range possible.sources[v] {
			template, _ := from.tree.(vars.Template)
			for _, ref := range template.Refs {
				follow(variable{from.book, ref.Name})
			}
		}
	}
	for _, each := range possible.books {
		for _, declared := range each.Vars {
			if declared.Secret {
				follow(variable{each, declared.Name})
			}
		}
	}
	return names
}
