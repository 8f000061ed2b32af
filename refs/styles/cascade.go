package styles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// declaration is one that applies to an element, whether or not it wins.
type declaration struct {
	name, value string
	important   bool
	rule        string
	sheetID     string
	start       gjson.Result // of its text in the sheet
	browsers    bool         // it is in the browser's own sheet
	inline      bool
	// tier tells apart the origins, shadow trees and layers, whose order is reversed for important declarations.
	tier string
	// inner says that it reaches the element from a shadow tree.
	inner bool
}

// declarationsOf reads the answer of CSS.getMatchedStylesForNode, or one of its inherited entries. The browser lists rules
// from the weakest to the strongest.
func declarationsOf(matched gjson.Result) []declaration {
	var browsers, authors []declaration
	for _, match := range matched.Get("matchedCSSRules").Array() {
		rule := match.Get("rule")
		if len(rule.Get("startingStyles").Array()) > 0 {
			continue
		}
		base := declaration{
			rule: ruleText(match), sheetID: rule.Get("styleSheetId").Str, browsers: rule.Get("origin").Str == "user-agent",
			tier: rule.Get("origin").Str + rule.Get("originTreeScopeNodeId").Raw + layerOf(rule),
		}
		if base.inner = strings.Contains(base.rule, ":host") || strings.Contains(base.rule, "::slotted"); base.browsers {
			browsers = append(browsers, declared(rule.Get("style"), base)...)
		} else {
			authors = append(authors, declared(rule.Get("style"), base)...)
		}
	}
	return slices.Concat(browsers, declared(matched.Get("attributesStyle"), declaration{rule: "an HTML attribute"}), authors,
		declared(matched.Get("inlineStyle"), declaration{rule: "the style attribute", inline: true}))
}

func layerOf(rule gjson.Result) (name string) {
	for _, layer := range rule.Get("layers").Array() {
		name += "/" + cmp.Or(layer.Get("text").Str, layer.Raw)
	}
	return name
}

// ruleText is the selector that matched, within the conditions and the rules that it is nested in.
func ruleText(match gjson.Result) string {
	rule := match.Get("rule")
	var parts []string
	for _, around := range [][2]string{{"layers", "@layer "}, {"media", "@media "}, {"containerQueries", "@container "}, {"scopes", "@scope "}, {"nestingSelectors", ""}} {
		for _, each := range slices.Backward(rule.Get(around[0]).Array()) {
			parts = append(parts, strings.TrimSpace(around[1]+cmp.Or(each.Get("text").Str, each.Str)))
		}
	}
	if selector := rule.Get("selectorList.selectors." + cmp.Or(match.Get("matchingSelectors.0").Raw, "0") + ".text").Str; selector != "" {
		parts = append(parts, selector)
	}
	return strings.Join(parts, " » ")
}

// declared prefers a style's declarations as they were written to the longhands that the browser has made of them.
func declared(style gjson.Result, base declaration) (list []declaration) {
	properties := style.Get("cssProperties").Array()
	hasText := slices.ContainsFunc(properties, func(each gjson.Result) bool { return each.Get("range").Exists() })
	for _, property := range properties {
		if property.Get("range").Exists() != hasText || property.Get("disabled").Bool() || property.Get("parsedOk").Type == gjson.False {
			continue
		}
		base.name, base.value = propertyName(property.Get("name").Str), property.Get("value").Str
		base.important, base.start = property.Get("important").Bool(), property.Get("range")
		list = append(list, base)
	}
	return list
}

// propertyName folds the case of all but a custom property.
func propertyName(name string) string {
	if isCustom(name) {
		return name
	}
	return strings.ToLower(name)
}

func isCustom(name string) bool { return strings.HasPrefix(name, "--") }

// cascade gives the declarations that set a longhand, and among them the one that wins, or nil.
func cascade(all []declaration, longhand string, longhands map[string][]string) (winner *declaration, setters []*declaration) {
	for i := range all {
		each := &all[i]
		isReset := each.name == "all" && !isCustom(longhand) && longhand != "direction" && longhand != "unicode-bidi"
		if !isReset && !slices.Contains(longhands[each.name], longhand) {
			continue
		}
		if setters = append(setters, each); winner == nil || each.beats(winner) {
			winner = each
		}
	}
	return winner, setters
}

// beats compares a declaration with one that the browser lists before it.
func (d *declaration) beats(earlier *declaration) bool {
	switch {
	case !earlier.important || !d.important:
		return !earlier.important
	case d.inline:
		return !earlier.browsers && !earlier.inner
	}
	return d.tier == earlier.tier
}

// inherits says whether an element takes a longhand from its parent when nothing sets it. The protocol does not tell.
func inherits(longhand string) bool {
	const (
		families = "-- font- list-style- text-align text-emphasis- text-underline- text-wrap- white-space- stroke fill marker- " +
			"-webkit-text-stroke- -webkit-text-fill- -webkit-font- -webkit-border-horizontal- -webkit-border-vertical- hyphen ruby- caret-"
		others = "accent-color border-collapse caption-side clip-rule color color-scheme cursor direction empty-cells forced-color-adjust " +
			"image-rendering letter-spacing line-break line-height orphans overflow-wrap paint-order pointer-events print-color-adjust quotes " +
			"scrollbar-color tab-size text-anchor text-decoration-skip-ink text-indent text-orientation text-rendering text-shadow " +
			"text-size-adjust text-transform user-select visibility widows word-break word-spacing writing-mode -webkit-tap-highlight-color"
	)
	return slices.Contains(strings.Fields(others), longhand) ||
		slices.ContainsFunc(strings.Fields(families), func(family string) bool { return strings.HasPrefix(longhand, family) })
}
