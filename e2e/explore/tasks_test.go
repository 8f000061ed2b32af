package explore

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// task is a command, and what the app must hold after it.
type task struct {
	args []string
	want any
}

// element is a control in tabwire's view.
type element struct{ Ref, Role, Name string }

// handles are the elements that the view has for one of the app's controls.
type handles []element

// first returns the ref of the first element that has the earliest of these roles.
func (h handles) first(roles ...string) string {
	for _, role := range roles {
		if at := slices.IndexFunc(h, func(e element) bool { return e.Role == role }); at >= 0 {
			return h[at].Ref
		}
	}
	return ""
}

func (h handles) named(name string) string {
	if at := slices.IndexFunc(h, func(e element) bool { return strings.EqualFold(e.Name, name) }); at >= 0 {
		return h[at].Ref
	}
	return ""
}

// target returns the ref that an agent would use for a control as a whole, or "" if a ref is missing. A group has no
// ref of its own, and goes by its label.
func (h handles) target(c control) string {
	label := "label=" + c.Label
	switch c.Kind {
	case "radio", "checkboxes", "order", "tabs":
		if slices.ContainsFunc(c.Options, func(name string) bool { return h.named(name) == "" }) {
			return ""
		}
		return label
	case "toggle":
		return h.first("checkbox", "switch", "button")
	case "slider":
		return h.first("slider")
	case "menu", "button":
		return h.first("button")
	case "date":
		if h.first("spinbutton") != "" {
			return label
		}
	case "choice", "choices", "additions", "calendar":
		if h.first("option") != "" {
			return label
		}
		return h.first("combobox", "listbox", "textbox", "button")
	}
	return h.first("textbox", "combobox", "spinbutton")
}

// randomTask picks a value that the control does not hold, and one of the verbs that would set it.
func randomTask(random *rand.Rand, c control, h handles) task {
	target := h.target(c)
	held := namesIn(c.Saved)
	others := slices.DeleteFunc(slices.Clone(c.Options), func(name string) bool { return slices.Contains(held, name) })
	if len(others) == 0 {
		others = c.Options
	}
	// set is a verb with its values, or form with the same.
	set := func(want any, verbs []string, values ...string) task {
		switch verb := pick(random, verbs); verb {
		case "form":
			args := []string{verb}
			for _, value := range values {
				args = append(args, strings.TrimPrefix(target, "label=")+"="+value)
			}
			return task{args, want}
		case "type":
			return task{[]string{verb, target, values[0], "--clear"}, want}
		default:
			return task{append([]string{verb, target}, values...), want}
		}
	}
	typing, filling, selecting := []string{"fill", "fill", "form", "type"}, []string{"fill", "fill", "form"}, []string{"select", "select", "form"}
	switch c.Kind {
	case "text":
		text := fmt.Sprintf("%s %d, %s", pick(random, others), random.IntN(100), pick(random, others))
		if h.first("combobox") != "" {
			return set(text, []string{"fill"}, text) // To form, a combobox takes only its options.
		}
		return set(text, filling, text)
	case "code":
		code := fmt.Sprintf("if (a[%d]) {\n  b(%q)\n}", random.IntN(100), pick(random, others))
		return set(code, filling, code)
	case "digits":
		digits := strconv.Itoa(100000 + random.IntN(900000))
		return set(digits, typing, digits)
	case "number":
		number := float64(100+random.IntN(500000)) / pick(random, []float64{1, 100})
		return set(number, filling, fmt.Sprint(number))
	case "slider":
		number := (int(c.Saved.(float64)) + 1 + random.IntN(100)) % 101
		return set(number, filling, strconv.Itoa(number))
	case "date", "calendar":
		day := time.Date(2030, 1, 1+random.IntN(1000), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		return set(day, map[string][]string{"date": filling, "calendar": {"select"}}[c.Kind], day)
	case "toggle":
		on := c.Saved == false
		if verb := pick(random, []string{"", "", "form", "click"}); verb == "form" {
			return set(on, []string{verb}, strconv.FormatBool(on))
		} else if verb == "click" {
			return task{[]string{verb, target}, on}
		}
		return task{[]string{map[bool]string{true: "check", false: "uncheck"}[on], target}, on}
	case "radio":
		name := pick(random, others)
		if random.IntN(2) == 0 {
			return task{[]string{"check", h.named(name)}, name}
		}
		return set(name, selecting, name)
	case "choice":
		name := pick(random, others)
		return set(name, selecting, name)
	case "menu":
		name := pick(random, others)
		return task{[]string{"select", target, name}, name}
	case "choices", "checkboxes":
		names := slices.Compact([]string{pick(random, others), pick(random, c.Options)})
		return set(names, selecting, names...)
	case "additions":
		name := pick(random, others)
		return task{[]string{"select", target, name}, append(held, name)}
	case "tags":
		name := pick(random, others)
		return task{[]string{"fill", target, name, "--submit"}, append(held, name)}
	case "order":
		places := random.Perm(len(held))
		from, to := places[0], places[1]
		return task{[]string{"drag", h.named(held[from]), h.named(held[to])}, slices.Insert(slices.Delete(slices.Clone(held), from, from+1), to, held[from])}
	case "tabs":
		name := pick(random, others)
		return task{[]string{"click", h.named(name)}, name}
	}
	return task{[]string{"click", target}, c.Saved.(float64) + 1}
}

func namesIn(value any) (names []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []string:
		return slices.Clone(value)
	case []any:
		for _, each := range value {
			names = append(names, fmt.Sprint(each))
		}
	}
	return names
}
