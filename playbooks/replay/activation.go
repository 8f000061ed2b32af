package replay

import (
	"context"
	"maps"
	"slices"
	"strings"

	"tabwire/internal/origin"
	"tabwire/playbooks"
	"tabwire/playbooks/vars"
)

// activation is one run of one file. An invoked playbook has its own.
type activation struct {
	book    *playbooks.Playbook
	scope   vars.Scope
	initial vars.Scope
	origins []string
	outputs vars.Scope
}

// activate binds a playbook's variables. It inherits the caller's origins, and its base_url if it has none.
func (r *run) activate(ctx context.Context, book *playbooks.Playbook, given vars.Scope, caller *activation) (*activation, error) {
	active := &activation{book: book, scope: given, outputs: vars.Scope{}, origins: slices.Clone(caller.origins)}
	_, baseGiven := given[playbooks.BaseURLVar]
	for _, variable := range book.Vars {
		if err := r.bind(ctx, active.scope, variable); err != nil {
			return nil, err
		}
	}
	if book.BaseURL != nil && !baseGiven {
		base, err := active.scope.Expand(*book.BaseURL, vars.URL)
		if err != nil {
			return nil, err
		}
		active.scope[playbooks.BaseURLVar] = base
	}
	if inherited := caller.baseURL(); active.baseURL() == "" && inherited != "" {
		active.scope[playbooks.BaseURLVar] = caller.scope[playbooks.BaseURLVar]
	}
	active.initial = maps.Clone(active.scope)
	return active, active.nameOrigins()
}

func (r *run) bind(ctx context.Context, scope vars.Scope, variable playbooks.Var) (err error) {
	bound, given := scope[variable.Name]
	if !given {
		bound.Value = variable.Default
		if variable.SecretRef != "" {
			bound.Value, err = r.Secrets.fetch(ctx, variable)
		}
	}
	if variable.Secret {
		bound.Secret = true
		r.Secrets.conceal(bound.Value)
	}
	scope[variable.Name] = bound
	return err
}

// nameOrigins settles them before the first step. A page's value adds none, though a caller may have passed one.
func (a *activation) nameOrigins() error {
	var addresses []string
	if !a.scope[playbooks.BaseURLVar].FromPage {
		addresses = append(addresses, a.baseURL())
	}
	for _, template := range a.book.Origins {
		address, err := a.scope.Expand(template, vars.URL)
		if err != nil {
			return err
		}
		if !address.FromPage {
			addresses = append(addresses, vars.Text(address.Value))
		}
	}
	for _, address := range addresses {
		if !strings.Contains(address, "://") {
			address = "https://" + address
		}
		if named := origin.Of(address); named != "" {
			a.origins = append(a.origins, named)
		}
	}
	slices.Sort(a.origins)
	a.origins = slices.Compact(a.origins)
	return nil
}

func (a *activation) baseURL() string {
	base, _ := a.scope[playbooks.BaseURLVar].Value.(string)
	return base
}

// reset takes a variable back to how the playbook began, so that a failed step never leaves an earlier round's value.
func (a *activation) reset(name string) {
	delete(a.outputs, name)
	restore(a.scope, a.initial, name)
}

func restore(scope, from vars.Scope, name string) {
	if bound, ok := from[name]; ok {
		scope[name] = bound
	} else {
		delete(scope, name)
	}
}
