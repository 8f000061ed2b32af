// Package styles says why an element looks as it does: its computed values, and the rule that won each.
package styles

import (
	"context"
	"slices"
	"strings"

	"tabwire/cdp/stack"
	"tabwire/internal/credential"
	"tabwire/internal/fault"
	"tabwire/internal/quote"
	"tabwire/refs"
	"tabwire/refs/script"
)

const computedOp script.ElementOp[computedArgs, computed] = "styles.computed"

type computedArgs struct {
	Names []string `json:"names"`
}

type computed struct {
	// Longhands are the physical ones that each name sets. Values has those too.
	Longhands map[string][]string `json:"longhands"`
	Values    map[string]string   `json:"values"`
	Animated  []string            `json:"animated"`
	Box       Box                 `json:"box"`
	Lineage   []string            `json:"lineage"` // the element, and then its ancestors
}

// Box is an element's border box in its frame's viewport, in CSS pixels.
type Box struct {
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	Margin   string  `json:"margin"`
	Border   string  `json:"border"`
	Padding  string  `json:"padding"`
	Rendered bool    `json:"rendered"`
}

// Rule is one declaration, and where it is.
type Rule struct {
	Selector    string `json:"rule,omitempty"`
	Declaration string `json:"declaration,omitempty"`
	File        string `json:"file,omitempty"`
	Line        int    `json:"line,omitempty"`
	// Note says what is to be known of the place, or stands for it.
	Note string `json:"note,omitempty"`
}

// Property is a computed value. Its Rule is zero if none sets it.
type Property struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Rule
	InheritedFrom string `json:"inherited_from,omitempty"`
	// Animated says that an animation or a transition has a say in the value.
	Animated bool `json:"animated,omitempty"`
	// Overridden are the page's declarations that lost, the strongest first. They are given for a property that was named.
	Overridden []Rule `json:"overridden,omitempty"`
}

// Styles are an element's.
type Styles struct {
	Markup     string     `json:"markup"`
	Box        Box        `json:"box"`
	Properties []Property `json:"properties"`
}

// outcome is how the cascade ended for one longhand.
type outcome struct {
	winner   *declaration
	setters  []*declaration
	ancestor int // 0 for the element itself
}

type reader struct {
	computed
	sheets
	lineage [][]declaration
}

// Of gives the named properties of an element. Without names, it gives those that the page sets on it.
func Of(ctx context.Context, page *refs.Page, element *refs.Element, names []string) (Styles, error) {
	matched, headers, err := matchedStyles(ctx, element)
	if err != nil {
		return Styles{}, err
	}
	r := reader{sheets: sheets{element.Frame.Session, stack.NewMapper(page.Tab), headers}, lineage: [][]declaration{declarationsOf(matched)}}
	for _, ancestor := range matched.Get("inherited").Array() {
		r.lineage = append(r.lineage, declarationsOf(ancestor))
	}
	named := len(names) > 0
	if names = slices.Clone(names); !named {
		names = r.usualNames()
	}
	for i := range names {
		names[i] = propertyName(names[i])
	}
	all := slices.Clone(names)
	for _, each := range slices.Concat(r.lineage...) {
		all = append(all, each.name)
	}
	slices.Sort(all)
	if r.computed, err = computedOp.Call(ctx, element, computedArgs{slices.Compact(all)}); err != nil {
		return Styles{}, err
	}
	styles := Styles{Markup: r.Lineage[0], Box: r.Box, Properties: []Property{}}
	var listed []string
	for _, name := range names {
		longhands := r.Longhands[name]
		if named && len(longhands) == 0 {
			return Styles{}, fault.New("bad_usage", "%s is no CSS property", quote.Text(name)).WithHint("write it as in a style sheet, such as background-color")
		}
		if named || slices.ContainsFunc(longhands, func(each string) bool { return !slices.Contains(listed, each) }) {
			styles.Properties, listed = append(styles.Properties, r.properties(ctx, name, named, listed)...), append(listed, longhands...)
		}
	}
	return styles, nil
}

// usualNames are those that the page declares for the element, the strongest rule's first, and a few that always matter.
func (r *reader) usualNames() (names []string) {
	for _, each := range slices.Backward(r.lineage[0]) {
		if !each.browsers && !isCustom(each.name) && each.name != "all" {
			names = append(names, each.name)
		}
	}
	return append(names, "display", "color", "font-size")
}

func (r *reader) resolve(longhand string) outcome {
	for i, declarations := range r.lineage {
		if winner, setters := cascade(declarations, longhand, r.Longhands); winner != nil {
			return outcome{winner, setters, i}
		}
		if !inherits(longhand) {
			break
		}
	}
	return outcome{}
}

// properties is one for a shorthand whose parts have one source, and else one for each part that is not listed yet.
func (r *reader) properties(ctx context.Context, name string, named bool, listed []string) (properties []Property) {
	longhands := r.Longhands[name]
	first := r.resolve(longhands[0])
	if r.Values[name] != "" || len(longhands) == 1 {
		if !slices.ContainsFunc(longhands, func(each string) bool { return r.resolve(each).winner != first.winner }) {
			return []Property{r.property(ctx, name, first, named)}
		}
	}
	for _, longhand := range longhands {
		if named || !slices.Contains(listed, longhand) {
			properties = append(properties, r.property(ctx, longhand, r.resolve(longhand), named))
		}
	}
	return properties
}

func (r *reader) property(ctx context.Context, name string, ended outcome, named bool) Property {
	property := Property{Name: name, Value: masked(r.Values[name])}
	property.Animated = slices.ContainsFunc(r.Animated, func(each string) bool { return each == name || slices.Contains(r.Longhands[name], each) })
	if ended.winner == nil {
		return property
	}
	if property.Rule = r.rule(ctx, ended.winner); ended.ancestor > 0 {
		property.InheritedFrom = r.Lineage[min(ended.ancestor, len(r.Lineage)-1)]
	}
	for _, loser := range slices.Backward(ended.setters) {
		if named && loser != ended.winner && !loser.browsers {
			property.Overridden = append(property.Overridden, r.rule(ctx, loser))
		}
	}
	return property
}

func (r *reader) rule(ctx context.Context, d *declaration) Rule {
	rule := Rule{Selector: d.rule, Declaration: d.name + ": " + masked(strings.Join(strings.Fields(d.value), " "))}
	r.locate(ctx, d, &rule)
	return rule
}

// masked hides the credentials in a value's URLs.
func masked(value string) string { return credential.MaskBody(value, credential.InText(value)) }
