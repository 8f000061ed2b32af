package devtools

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tabwire/playbooks/draft"
	"tabwire/playbooks/record"
)

// longPress is the least time for which a button is held on purpose, in milliseconds.
const longPress = 500

func (c *converter) click(recorded event, selector string) (steps []draft.Step, reason string) {
	button, known := map[string]string{"": "", "primary": "", "secondary": "right", "auxiliary": "middle"}[recorded.Button]
	if !known {
		return nil, "it uses the mouse's " + recorded.Button + " button"
	}
	step := draft.NewStep(map[string]string{"click": "click", "doubleClick": "dblclick"}[recorded.Type], "selector", selector)
	// A link or a button does the same wherever it is pressed, and has another width in another font.
	if recorded.OffsetX != nil && recorded.OffsetY != nil && !strings.HasPrefix(selector, "role=") {
		step.Set("offset", fmt.Sprintf("%g,%g", math.Round(*recorded.OffsetX*10)/10, math.Round(*recorded.OffsetY*10)/10))
	}
	isLong := recorded.Duration >= longPress
	if isLong && step.Action == "click" && len(c.held) == 0 {
		step.Action = "hover"
		down := draft.NewStep("mouse", "event", "down", "button", cmp.Or(button, "left"))
		return []draft.Step{step, down, draft.NewStep("wait", "ms", int(recorded.Duration)), draft.NewStep("mouse", "event", "up")}, ""
	}
	if isLong {
		reason = "the button is not held down"
	}
	if button != "" {
		step.Set("button", button)
	}
	if len(c.held) > 0 {
		step.Set("modifiers", strings.Join(c.held, ","))
	}
	return []draft.Step{step}, reason
}

// change turns what was typed into a secret field into a variable: the recorder keeps passwords in clear.
func (c *converter) change(recorded event, field element, selector string) []draft.Step {
	if field.tag == "select" {
		return one("select", "selector", selector, "value", recorded.Value)
	}
	name := record.SecretName(recorded.Value, field.name, field.css)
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
	if modifier := strings.TrimSuffix(strings.TrimSuffix(recorded.Key, "Left"), "Right"); slices.Contains([]string{"Alt", "Control", "Meta", "Shift"}, modifier) {
		c.held = slices.DeleteFunc(c.held, func(held string) bool { return held == modifier })
		if down {
			c.held = append(c.held, modifier)
		}
		return nil
	}
	if !down {
		return nil
	}
	key := cmp.Or(map[string]string{" ": "Space", "\r": "Enter", "\n": "Enter"}[recorded.Key], recorded.Key)
	return one("key", "key", strings.Join(append(slices.Clone(c.held), key), "+"))
}

// scroll goes by way of the start, since the recording has a position and the verb takes a distance. It leaves out a
// direction in which the box has not moved, as it may have nothing to scroll that way.
func (c *converter) scroll(recorded event, selector string) (steps []draft.Step) {
	const beyondAnyEnd = 1_000_000
	box := fmt.Sprint(recorded.Target, recorded.Frame, selector)
	before := c.scrolled[box]
	c.scrolled[box] = [2]float64{recorded.X, recorded.Y}
	sideways := recorded.X != 0 || before[0] != 0
	add := func(where string, pixels float64) {
		if pixels = math.Round(math.Abs(pixels)); pixels > 0 {
			steps = append(steps, draft.NewStep("scroll", "where", where, "pixels", int(pixels)))
		}
	}
	// Positions are negative in a box that starts at its bottom, or at its right.
	switch {
	case recorded.Y < 0 || before[1] < 0:
		steps = one("scroll", "where", "bottom")
		add("up", recorded.Y)
	case recorded.Y > 0 || before[1] > 0 || !sideways:
		steps = one("scroll", "where", "top")
		add("down", recorded.Y)
	}
	if recorded.X < 0 || before[0] < 0 {
		add("right", beyondAnyEnd)
		add("left", recorded.X)
	} else if sideways {
		add("left", beyondAnyEnd)
		add("right", recorded.X)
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
	case operator == "<=" && visible:
		return one("wait", "selector", selector+" >> nth="+strconv.Itoa(count), "state", "detached"), ""
	}
	return nil, "it waits for a count that assert cannot express"
}
