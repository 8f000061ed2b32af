package devtools

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tabwire/playbooks/draft"
	"tabwire/playbooks/record"
)

func (c *converter) click(recorded event, selector string) (steps []draft.Step, reason string) {
	step := draft.NewStep("click", "selector", selector)
	switch recorded.Button {
	case "", "primary":
	case "secondary":
		step.Set("button", "right")
	case "auxiliary":
		step.Set("button", "middle")
	default:
		return nil, "it uses the mouse's " + recorded.Button + " button"
	}
	if len(c.held) > 0 {
		step.Set("modifiers", strings.Join(c.held, ","))
	}
	return []draft.Step{step}, ""
}

// change turns what was typed into a secret field into a variable: the recorder keeps passwords in clear.
func (c *converter) change(recorded event, target element, selector string) []draft.Step {
	if target.tag == "select" {
		return one("select", "selector", selector, "value", recorded.Value)
	}
	name := record.SecretName(recorded.Value, target.name, target.css)
	if name != "" && recorded.Value != "" && c.secrets[recorded.Value] == "" {
		c.secrets[recorded.Value] = c.book.SecretVar(name)
	}
	variable, sensitive := c.secrets[recorded.Value]
	if !sensitive {
		return one("fill", "selector", selector, "value", recorded.Value)
	}
	if c.origin != "" && !slices.Contains(c.book.Origins, c.origin) && !c.navigatesTo(c.origin) {
		c.book.Origins = append(c.book.Origins, c.origin)
	}
	return one("fill", "selector", selector, "value", variable)
}

func (c *converter) navigatesTo(origin string) bool {
	return slices.ContainsFunc(c.book.Steps, func(step draft.Step) bool {
		address, _ := step.Get("url").(string)
		return step.Action == "navigate" && strings.HasPrefix(address+"/", origin+"/")
	})
}

// key folds each down and up into one press, with the modifiers that are held.
func (c *converter) key(recorded event) []draft.Step {
	down := recorded.Type == "keyDown"
	if slices.Contains([]string{"Alt", "Control", "Meta", "Shift"}, recorded.Key) {
		c.held = slices.DeleteFunc(c.held, func(held string) bool { return held == recorded.Key })
		if down {
			c.held = append(c.held, recorded.Key)
		}
		return nil
	}
	if !down {
		return nil
	}
	key := recorded.Key
	if key == " " {
		key = "Space"
	}
	return one("key", "key", strings.Join(append(slices.Clone(c.held), key), "+"))
}

// scroll goes by way of the top, since the recording has a position and the verb takes a distance.
func scroll(recorded event, selector string) []draft.Step {
	steps := one("scroll", "where", "top")
	if recorded.Y >= 1 {
		steps = append(steps, draft.NewStep("scroll", "where", "down", "pixels", int(recorded.Y)))
	}
	if recorded.X >= 1 {
		steps = append(steps, draft.NewStep("scroll", "where", "right", "pixels", int(recorded.X)))
	}
	for i := range steps {
		if selector != "" {
			steps[i].Set("within", selector)
		}
	}
	return steps
}

func waitForElement(recorded event, selector string) (steps []draft.Step, reason string) {
	count, visible := *cmp.Or(recorded.Count, new(1)), *cmp.Or(recorded.Visible, new(true))
	operator := cmp.Or(recorded.Operator, ">=")
	switch {
	case len(recorded.Attributes)+len(recorded.Properties) > 0:
		return nil, "it checks attributes or properties; write an assert with js"
	case operator == ">=" && count == 1 && visible:
		return one("wait", "selector", selector, "state", "visible"), ""
	case operator == ">=" && count == 1:
		return one("wait", "selector", selector, "state", "hidden"), ""
	case operator == "==" && visible:
		return one("assert", "selector", selector, "count", count), ""
	case operator == ">=" && count > 1 && visible:
		return one("wait", "selector", selector+" >> nth="+strconv.Itoa(count-1), "state", "visible"), ""
	}
	return nil, "it waits for a count that assert cannot express"
}
