package inspect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tabwire/commands/verb"
	"tabwire/internal/quote"
	"tabwire/refs/styles"
)

// The bounds on the text. The data has it all.
const (
	shownProperties = 40
	shownOverridden = 3
	shownValue      = 120
)

type stylesCommand struct {
	verb.TargetArg
	Properties []string `arg:"" optional:"" name:"property" help:"CSS properties (default: those that the page sets on it). Put -- before one that starts with a dash."`
}

func (c *stylesCommand) Run(ctx context.Context, env *verb.Env) (verb.Result, error) {
	target, err := c.Locator()
	if err != nil {
		return verb.Result{}, err
	}
	page, err := env.Page(ctx)
	if err != nil {
		return verb.Result{}, err
	}
	element, err := page.Await(ctx, target)
	if err != nil {
		return verb.Result{}, err
	}
	names := strings.FieldsFunc(strings.Join(c.Properties, ","), func(r rune) bool { return r == ',' || r == ' ' })
	found, err := styles.Of(ctx, page, element, names)
	if err != nil {
		return verb.Result{}, err
	}
	lines := []string{element.Ref.String() + " " + found.Markup + ": " + boxText(found.Box)}
	values := map[string]string{}
	for i, property := range found.Properties {
		if values[property.Name] = property.Value; i < shownProperties || len(names) > 0 {
			lines = append(lines, propertyLines(property)...)
		}
	}
	if more := len(found.Properties) - shownProperties; more > 0 && len(names) == 0 {
		lines = append(lines, fmt.Sprintf("and %d more; name them, or use --json", more))
	}
	for i, line := range lines {
		lines[i] = quote.Line(line)
	}
	result := verb.Result{Text: strings.Join(lines, "\n"), Data: found, Value: values}
	result.Report.Element = &element.Control
	return result, nil
}

func boxText(box styles.Box) string {
	if !box.Rendered {
		return "no box"
	}
	parts := []string{fmt.Sprintf("%.6gx%.6g at %.6g,%.6g", box.Width, box.Height, box.X, box.Y)}
	for _, edge := range [][2]string{{"margin", box.Margin}, {"border", box.Border}, {"padding", box.Padding}} {
		if edge[1] != "0px" {
			parts = append(parts, edge[0]+" "+edge[1])
		}
	}
	return strings.Join(parts, ", ")
}

func propertyLines(property styles.Property) []string {
	line := property.Name + ": " + quote.Clip(property.Value, shownValue)
	rule := property.Rule
	if rule.Declaration == property.Name+": "+property.Value {
		rule.Declaration = ""
	}
	if property.Animated {
		line += ", animated,"
	}
	switch {
	case property.Rule == styles.Rule{}:
		line += " by no rule"
	case property.InheritedFrom != "":
		line += " from " + property.InheritedFrom + " by " + ruleText(rule)
	default:
		line += " by " + ruleText(rule)
	}
	lines := []string{line}
	for _, loser := range property.Overridden[:min(len(property.Overridden), shownOverridden)] {
		lines = append(lines, "  over "+ruleText(loser))
	}
	return lines
}

func ruleText(rule styles.Rule) string {
	text, place := quote.Clip(rule.Selector, shownValue), rule.File
	if rule.Declaration != "" {
		text += " { " + quote.Clip(rule.Declaration, shownValue) + " }"
	}
	if rule.Line > 0 && place == "" {
		place = fmt.Sprint("line ", rule.Line)
	} else if rule.Line > 0 {
		place += fmt.Sprint(":", rule.Line)
	}
	if notes := slices.DeleteFunc([]string{place, rule.Note}, func(each string) bool { return each == "" }); len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}
