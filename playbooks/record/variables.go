package record

import (
	"cmp"
	"slices"
	"strings"

	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/vars"
)

// withVariables puts a required secret variable in the place of each mask.
func (g *generator) withVariables(entry Entry, key playbooks.Key, value any) any {
	names := entry.Masked[key.Name]
	if len(names) > 0 {
		for _, origin := range entry.Origins {
			g.allow(origin)
		}
	}
	fill := func(text string) draft.Raw {
		escape := vars.Escape
		if key.Syntax == vars.Script {
			escape = func(script string) string { return script }
		} else if len(g.Params) > 0 && takesParams(key) {
			escape = func(part string) string { return g.withParams(key, part) }
		}
		var filled string
		for len(names) > 0 && strings.Contains(text, secret.Mask) {
			before, after, _ := strings.Cut(text, secret.Mask)
			variable := secret.Mask // Without a name it is the text's own.
			if names[0] != "" {
				if variable = string(g.variable(names[0], placeOf(entry, before))); key.Syntax == vars.Script {
					variable = inScript(filled+before, variable)
				}
			}
			filled, text, names = filled+escape(before)+variable, after, names[1:]
		}
		return draft.Raw(filled + escape(text))
	}
	switch value := value.(type) {
	case string:
		return fill(value)
	case []any:
		items := make([]draft.Raw, len(value))
		for i, item := range value {
			items[i] = fill(vars.Text(item))
		}
		if key.Type == playbooks.Any {
			return asMapping(items)
		}
		if len(items) == 1 {
			return items[0]
		}
		return items
	}
	return value
}

func asMapping(pairs []draft.Raw) map[string]string {
	mapping := map[string]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(string(pair), "=")
		mapping[name] = value
	}
	return mapping
}

// placeOf tells two secrets of one name apart, such as the old password and the new. One that is typed again to
// confirm it has no place of its own.
func placeOf(entry Entry, before string) string {
	place := cmp.Or(entry.text("selector"), entry.Focus) + before[strings.LastIndexAny(before, "?&,{")+1:]
	if slices.ContainsFunc([]string{"confirm", "repeat", "again", "retype", "reenter"}, func(word string) bool { return strings.Contains(vars.Fold(place), word) }) {
		return ""
	}
	return "at " + place
}

func (g *generator) variable(name, place string) draft.Raw {
	if g.secrets[name+place] == "" {
		g.secrets[name+place] = g.book.SecretVar(g.besideParams(name))
	}
	g.secrets[name] = g.secrets[name+place]
	return g.secrets[name]
}

// besideParams leaves a name to the param that has it.
func (g *generator) besideParams(name string) string {
	if slices.ContainsFunc(g.Params, func(param Param) bool { return param.Name == name }) {
		return name + "_secret"
	}
	return name
}

// allow lets the playbook's secrets go to an origin on which they were used.
func (g *generator) allow(origin string) {
	if origin != "" && !slices.Contains(g.book.Origins, origin) {
		g.book.Origins = append(g.book.Origins, origin)
	}
}
