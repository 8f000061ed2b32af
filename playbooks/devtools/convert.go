package devtools

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"tabwire/internal/fault"
	"tabwire/internal/origin"
	"tabwire/playbooks/draft"
)

// elementEvents act on an element or check one.
var elementEvents = []string{"click", "doubleClick", "hover", "change", "waitForElement"}

// Omission is a recorded step, or a part of one, that has no equal in a playbook.
type Omission struct {
	Step   int    `json:"step"`
	Type   string `json:"type"`
	Reason string `json:"reason"`
	// Partial says that the rest of the step was converted.
	Partial bool `json:"partial,omitempty"`
}

func (o Omission) String() string {
	if o.Partial {
		return fmt.Sprintf("step %d (%s) was converted in part: %s", o.Step, o.Type, o.Reason)
	}
	return fmt.Sprintf("step %d (%s) was not converted: %s", o.Step, o.Type, o.Reason)
}

// Import converts a recording. Each omission also leaves a comment in its place, and one about an element a step that fails.
func Import(path string) (*draft.Playbook, []Omission, error) {
	recorded, err := read(path)
	if err != nil {
		return nil, nil, err
	}
	first := &target{mayBeTab: true, frames: map[string]string{}}
	state := &converter{
		book: &draft.Playbook{Name: recorded.Title}, secrets: map[string]draft.Raw{}, scrolled: map[string][2]float64{},
		targets: map[string]*target{"main": first}, lastTab: first,
	}
	omissions := []Omission{}
	for i, current := range recorded.Steps {
		if i+1 < len(recorded.Steps) && isSubsumed(current, recorded.Steps[i+1]) {
			continue
		}
		current.Timeout = cmp.Or(current.Timeout, recorded.Timeout)
		converted, reason := state.convert(current, recorded.Steps[i:])
		if unknown := unknownKeys(recorded.keys[i]); reason == "" && len(unknown) > 0 {
			converted, reason = true, "it has the unknown key "+strings.Join(unknown, ", ")
		}
		if reason == "" {
			continue
		}
		omission := Omission{Step: i + 1, Type: current.Type, Reason: reason, Partial: converted}
		omissions = append(omissions, omission)
		var gap draft.Step
		if !converted && slices.Contains(elementEvents, current.Type) {
			gap = draft.Gap("recorded " + omission.String())
		}
		gap.Comment = "Recorded " + omission.String()
		state.book.Steps = append(state.book.Steps, gap)
	}
	if len(state.book.Steps) == len(omissions) {
		return nil, omissions, fault.New("invalid_recording", "no step of %s can be converted", path).
			WithHint("record a task that navigates, clicks or types")
	}
	state.book.Relativize()
	return state.book, omissions, nil
}

// isSubsumed reports a step that the next one does again: a click into a field, a half-typed value, half a double click.
func isSubsumed(current, next event) bool {
	same := len(current.Selectors) > 0 && reflect.DeepEqual(current.Selectors, next.Selectors) &&
		current.Target == next.Target && slices.Equal(current.Frame, next.Frame)
	return same && len(current.AssertedEvents) == 0 &&
		slices.Contains([]string{"click change", "change change", "click doubleClick"}, current.Type+" "+next.Type)
}

type converter struct {
	book                       *draft.Playbook
	held                       []string              // modifier keys that are down
	secrets                    map[string]draft.Raw  // by what was typed, so that "repeat password" is the same variable
	scrolled                   map[string][2]float64 // where each box stands, as far as the steps have scrolled it
	mobile, offline, throttled bool

	targets          map[string]*target // by the recording's names for them
	tabs             int                // how many there are besides the first
	lastTab          *target
	mayHaveOpenedTab bool   // whether the last thing done was a press
	origin           string // that of the step being converted
}

// convert adds the steps for an event, which is the first of later. It also says what it could not convert, and why.
func (c *converter) convert(recorded event, later []event) (converted bool, reason string) {
	where := c.targetOf(recorded, later)
	c.origin = origin.Of(cmp.Or(where.addressOf(recorded.Frame), where.url))
	steps, reason := c.stepsFor(recorded)
	c.add(where, recorded, steps...)
	if recorded.Type == "navigate" {
		c.moved(where, nil, recorded.URL)
	}
	for _, asserted := range recorded.AssertedEvents {
		if origin.Of(asserted.URL) == "" || reason != "" {
			continue
		}
		check, found := draft.CheckURL(where.addressOf(recorded.Frame), asserted.URL)
		if c.moved(where, recorded.Frame, asserted.URL); found && recorded.Type != "navigate" {
			c.add(where, recorded, draft.NewStep("wait", check.Name, check.Value))
		}
	}
	if !where.mayBeFrame {
		c.lastTab = where
	}
	if !slices.Contains([]string{"keyUp", "setViewport", "waitForElement", "waitForExpression"}, recorded.Type) {
		c.mayHaveOpenedTab = slices.Contains([]string{"click", "doubleClick", "keyDown"}, recorded.Type)
	}
	return len(steps) > 0, reason
}

func (c *converter) add(where *target, recorded event, steps ...draft.Step) {
	for _, step := range steps {
		if recorded.Timeout > 0 && step.Action != "navigate" && step.Get("ms") == nil {
			step.Set("timeout", recorded.Timeout)
		}
		c.book.Steps = append(c.book.Steps, where.place(step, recorded.Frame)...)
	}
}

func (c *converter) stepsFor(recorded event) (steps []draft.Step, reason string) {
	element := describe(recorded.Selectors)
	selector := element.selector(recorded.Type == "change")
	if selector == "" && (len(recorded.Selectors) > 0 || slices.Contains(elementEvents, recorded.Type)) {
		return nil, "it has no selector that a playbook can use"
	}
	switch recorded.Type {
	case "navigate":
		if origin.Of(recorded.URL) == "" && !strings.HasPrefix(recorded.URL, "file:") {
			return nil, "it opens a page of the browser itself"
		}
		return one("navigate", "url", recorded.URL), ""
	case "setViewport":
		return c.setViewport(recorded)
	case "click", "doubleClick":
		return c.click(recorded, selector)
	case "hover":
		return one("hover", "selector", selector), ""
	case "change":
		return c.change(recorded, element, selector), ""
	case "keyDown", "keyUp":
		return c.key(recorded), ""
	case "scroll":
		return c.scroll(recorded, selector), ""
	case "waitForElement":
		return waitForElement(recorded, selector)
	case "waitForExpression":
		return one("wait", "js", draft.Raw(recorded.Expression)), ""
	case "close":
		return one("close", "tab", true), ""
	case "emulateNetworkConditions":
		return c.setNetwork(recorded), ""
	case "customStep":
		return nil, fmt.Sprintf("%q belongs to an extension", recorded.Name)
	}
	return nil, "its type is unknown"
}

func one(action string, namesAndValues ...any) []draft.Step {
	return []draft.Step{draft.NewStep(action, namesAndValues...)}
}
