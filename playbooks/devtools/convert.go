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

// elementEvents act on an element or check one. Without any of them, a task is not done.
var elementEvents = []string{"click", "doubleClick", "hover", "change", "waitForElement"}

// Omission is a recorded step that has no equal in a playbook.
type Omission struct {
	Step   int    `json:"step"`
	Type   string `json:"type"`
	Reason string `json:"reason"`
}

func (o Omission) String() string {
	return fmt.Sprintf("step %d (%s) was not converted: %s", o.Step, o.Type, o.Reason)
}

// Import converts a recording. Each omission also leaves a comment in its place, and one about an element a step that fails.
func Import(path string) (*draft.Playbook, []Omission, error) {
	recorded, err := read(path)
	if err != nil {
		return nil, nil, err
	}
	state := &converter{book: &draft.Playbook{Name: recorded.Title}, secrets: map[string]draft.Raw{}, tabs: map[string]string{}, pages: map[string]string{}}
	omissions := []Omission{}
	for i, current := range recorded.Steps {
		if i+1 < len(recorded.Steps) && isSubsumed(current, recorded.Steps[i+1]) {
			continue
		}
		current.Timeout = cmp.Or(current.Timeout, recorded.Timeout)
		if reason := state.convert(current); reason != "" {
			omission := Omission{Step: i + 1, Type: current.Type, Reason: reason}
			omissions = append(omissions, omission)
			var gap draft.Step
			if slices.Contains(elementEvents, current.Type) {
				gap = draft.Gap("recorded " + omission.String())
			}
			gap.Comment = "Recorded " + omission.String()
			state.book.Steps = append(state.book.Steps, gap)
		}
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
	same := len(current.Selectors) > 0 && reflect.DeepEqual(current.Selectors, next.Selectors) && current.Target == next.Target
	return same && len(current.AssertedEvents) == 0 &&
		slices.Contains([]string{"click change", "change change", "click doubleClick"}, current.Type+" "+next.Type)
}

type converter struct {
	book    *draft.Playbook
	held    []string             // modifier keys that are down
	secrets map[string]draft.Raw // by what was typed, so that "repeat password" is the same variable
	tabs    map[string]string    // sessions, by the recording's target
	pages   map[string]string    // where each session's tab is
	current string               // the session of the last step
	origin  string
}

// convert adds the steps for an event, or returns why it cannot.
func (c *converter) convert(recorded event) (reason string) {
	steps, reason := c.stepsFor(recorded)
	session := c.session(recorded.Target)
	if recorded.Type == "navigate" {
		c.pages[session] = recorded.URL
	}
	for _, asserted := range recorded.AssertedEvents {
		if origin.Of(asserted.URL) != "" && reason == "" {
			if check, found := draft.CheckURL(c.pages[session], asserted.URL); found && recorded.Type != "navigate" {
				steps = append(steps, draft.NewStep("wait", check.Name, check.Value))
			}
			c.pages[session] = asserted.URL
			c.origin = origin.Of(asserted.URL)
			// The recorder names a tab by its URL, which has now changed.
			if session != "" {
				c.tabs[asserted.URL] = session
			}
		}
	}
	for _, step := range steps {
		if recorded.Timeout > 0 && step.Action != "navigate" {
			step.Set("timeout", recorded.Timeout)
		}
		if session != "" {
			step.Set("session", session)
		}
		c.book.Steps = append(c.book.Steps, step)
	}
	return reason
}

// session names a tab other than the first. One that is new was opened by the tab that acted last.
func (c *converter) session(target string) string {
	if target != "" && target != "main" && c.tabs[target] == "" {
		c.tabs[target] = fmt.Sprintf("tab%d", len(c.tabs)+2)
		follow := draft.NewStep("follow", "name", c.tabs[target])
		if c.current != "" {
			follow.Set("session", c.current)
		}
		c.book.Steps = append(c.book.Steps, follow)
	}
	c.current = c.tabs[target]
	return c.current
}

func (c *converter) stepsFor(recorded event) (steps []draft.Step, reason string) {
	target := describe(recorded.Selectors)
	selector := target.selector(recorded.Type == "change")
	if selector == "" && slices.Contains(elementEvents, recorded.Type) {
		return nil, "it has no selector that a playbook can use"
	}
	switch recorded.Type {
	case "navigate":
		if c.origin = origin.Of(recorded.URL); c.origin == "" && !strings.HasPrefix(recorded.URL, "file:") {
			return nil, "it opens a page of the browser itself"
		}
		return one("navigate", "url", recorded.URL), ""
	case "setViewport":
		return one("emulate", "viewport", fmt.Sprintf("%dx%d", recorded.Width, recorded.Height)), ""
	case "click":
		return c.click(recorded, selector)
	case "doubleClick":
		return one("dblclick", "selector", selector), ""
	case "hover":
		return one("hover", "selector", selector), ""
	case "change":
		return c.change(recorded, target, selector), ""
	case "keyDown", "keyUp":
		return c.key(recorded), ""
	case "scroll":
		return scroll(recorded, selector), ""
	case "waitForElement":
		return waitForElement(recorded, selector)
	case "waitForExpression":
		return one("wait", "js", draft.Raw(recorded.Expression)), ""
	case "close":
		return one("close", "tab", true), ""
	case "emulateNetworkConditions":
		return nil, "playbooks do not throttle the network"
	case "customStep":
		return nil, fmt.Sprintf("%q belongs to an extension", recorded.Name)
	}
	return nil, "its type is unknown"
}

func one(action string, namesAndValues ...any) []draft.Step {
	return []draft.Step{draft.NewStep(action, namesAndValues...)}
}
