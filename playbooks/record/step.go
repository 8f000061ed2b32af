package record

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tabwire/internal/origin"
	"tabwire/internal/secret"
	"tabwire/playbooks"
	"tabwire/playbooks/draft"
	"tabwire/playbooks/vars"
	"tabwire/refs/fingerprint"
)

// step writes an entry's keys in the order in which its verb declares them.
func (g *generator) step(entry Entry, verb *playbooks.Verb, tab *tabState) draft.Step {
	step := draft.Step{Action: entry.Action}
	if entry.Traits.Has(playbooks.Opens) && entry.Args["url"] != nil && entry.Args["isolated"] == nil {
		step.Action = "navigate"
	}
	for _, key := range playbooks.StepKeys(verb) {
		value := entry.Args[key.Name]
		if value == nil {
			continue
		}
		text, _ := value.(string)
		if key.Syntax == vars.URL && text != "" {
			value = g.shorten(text, tab.url, entry.Masked != nil)
		}
		if path, err := filepath.Rel(g.Folder, text); key.Name == "playbook" && filepath.IsAbs(text) && err == nil {
			value = filepath.ToSlash(path)
		}
		if entry.Traits.Has(playbooks.Waits) && key.Name == "selector" && playbooks.IsPause(text) {
			step.Set("ms", text)
		} else {
			step.Set(key.Name, g.withVariables(entry, key, value))
		}
	}
	if entry.HasValue {
		name := strings.ReplaceAll(entry.Action, " ", "_")
		if g.outputs[name]++; g.outputs[name] > 1 {
			name += "_" + strconv.Itoa(g.outputs[name])
		}
		step.Set("output", name)
	}
	return step
}

// TargetOf reads how a step or a logged action names its element.
func TargetOf(keys map[string]any) fingerprint.Target {
	text := func(name string) string {
		if keys[name] == nil {
			return ""
		}
		return vars.Text(keys[name])
	}
	return fingerprint.Target{Selector: text("selector"), Text: text("text"), Nth: text("nth")}
}

func (g *generator) describeElement(entry Entry, tab *tabState) {
	step := &g.book.Steps[len(g.book.Steps)-1]
	// The element that a variable picks is another in each run.
	if selector, _ := step.Get("selector").(draft.Raw); len(vars.Parse(string(selector)).Refs) > 0 {
		return
	}
	traits := *entry.Fingerprint
	traits.Near = slices.DeleteFunc(slices.Clone(traits.Near), g.holdsParam)
	// Its row or its title will be another too, and its selector then has the say.
	if g.holdsParam(traits.Name) || g.holdsParam(traits.Section) || slices.ContainsFunc(traits.Row, g.holdsParam) {
		return
	}
	traits.For = TargetOf(entry.Args).Checksum()
	step.Set("fingerprint", traits)
	if frame := entry.Fingerprint.Frame; entry.Outline != "" && !slices.Contains(tab.outlined, frame) {
		step.Set("outline", string(entry.Outline))
		tab.outlined = append(tab.outlined, frame)
	}
}

// shorten writes an address from base_url on, which the first one sets. A relative one is relative to page.
func (g *generator) shorten(address, page string, takesSecret bool) string {
	if from, err := url.Parse(page); err == nil && !strings.Contains(address, "://") && origin.Of(page) != "" {
		if resolved, err := from.Parse(address); err == nil {
			address = resolved.String()
		}
	}
	site := origin.Of(strings.ReplaceAll(address, secret.Mask, "x"))
	if g.book.BaseURL = cmp.Or(g.book.BaseURL, site); takesSecret {
		g.allow(site)
	}
	if path, under := strings.CutPrefix(address, g.book.BaseURL); under && site == g.book.BaseURL && site != "" && !strings.HasPrefix(path, "//") {
		return cmp.Or(path, "/")
	}
	return address
}
