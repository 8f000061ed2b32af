package playwright

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tabwire/playbooks/vars"
	"tabwire/refs/forms"
	"tabwire/refs/locator"
)

// action converts a verb that gives no value into the calls to await.
func (s *step) action() []string {
	switch name := s.Verb.Name; name {
	case "goto":
		return []string{method(s.tab, "goto", s.url(), s.options())}
	case "back", "forward", "reload":
		return []string{method(s.tab, map[string]string{"back": "goBack", "forward": "goForward", "reload": "reload"}[name], s.options())}
	case "click", "dblclick", "hover":
		return s.point(name)
	case "check", "uncheck", "focus":
		return []string{method(s.target("selector"), name, s.options())}
	case "fill":
		return s.fill()
	case "type":
		return s.typeKeys()
	case "select":
		return []string{s.call("choose", append([]string{s.target("selector")}, s.texts("value")...)...)}
	case "form":
		return s.form()
	case "press":
		if s.Args.Get("selector") == nil {
			return []string{method(s.tab+".keyboard", "press", s.key())}
		}
		return []string{method(s.target("selector"), "press", s.key(), s.options())}
	case "upload":
		return []string{s.call("upload", s.narrowed("selector", true), array(s.texts("file")))}
	case "drag":
		if s.Args.Get("to") == nil {
			s.refuse("it drags by a distance")
		}
		if s.touches {
			s.refuse("Playwright cannot drag by touch")
		}
		return []string{method(s.target("selector"), "dragTo", s.locate(s.get("to"), false, false), s.options("steps: 10"))}
	case "scroll":
		return []string{s.scroll()}
	case "mouse":
		return s.mouse()
	case "screenshot":
		return []string{s.screenshot()}
	case "emulate":
		return s.emulate()
	case "close":
		if s.flag("tab") {
			return []string{method(s.tab, "close")}
		}
		return nil
	case "cookies clear":
		return []string{method("context", "clearCookies", "{ domain: new URL("+s.tab+".url()).hostname }")}
	}
	s.refuse("Playwright has no such action")
	return nil
}

func (s *step) url() string { return s.call("under", "vars.base_url", s.arg("url")) }

func (s *step) position(key string) string {
	text := s.fixed(key)
	if text == "" {
		return ""
	}
	point, _ := locator.ParsePoint(text)
	return fmt.Sprintf("{ x: %g, y: %g }", point.X, point.Y)
}

func (s *step) point(verb string) (calls []string) {
	for _, menu := range s.list("hover") {
		calls = append(calls, method(s.locate(menu, false, false), "hover"))
	}
	if s.flag("js") {
		return append(calls, method(s.target("selector"), "dispatchEvent", `"click"`))
	}
	var modifiers []string
	for _, held := range s.list("modifiers") {
		for key := range strings.SplitSeq(vars.Text(held), ",") {
			modifiers = append(modifiers, literal(keyName(strings.TrimSpace(key))))
		}
	}
	options := []string{option("button", s.arg("button")), option("position", s.position("offset"))}
	if len(modifiers) > 0 {
		options = append(options, property("modifiers", array(modifiers)))
	}
	button := s.Args.Text("button")
	taps := s.touches && verb != "hover" && len(modifiers) == 0 && (button == "" || button == "left")
	if taps {
		if verb == "dblclick" {
			s.refuse("Playwright has no double tap")
		}
		verb, options = "tap", options[1:]
	}
	if at, isPoint := locator.ParsePoint(s.Args.Text("selector")); isPoint && len(modifiers) == 0 && s.frame == "" {
		if s.get("selector"); taps {
			return append(calls, method(s.tab+".touchscreen", verb, fmt.Sprintf("%g, %g", at.X, at.Y)))
		}
		return append(calls, method(s.tab+".mouse", strings.Replace(verb, "hover", "move", 1), fmt.Sprintf("%g, %g", at.X, at.Y), object(options[0])))
	}
	return append(calls, method(s.target("selector"), verb, s.options(options...)))
}

func (s *step) key() string {
	chord, isFixed := s.get("key").(string)
	if !isFixed {
		return s.arg("key")
	}
	keys := strings.Split(chord, "+")
	for i, key := range keys {
		keys[i] = keyName(key)
	}
	return literal(strings.Join(keys, "+"))
}

// keyName spells a key as Playwright does, which takes one letter case and no short forms.
func keyName(key string) string {
	short := map[string]string{
		"ctrl": "Control", "cmd": "Meta", "return": "Enter", "esc": "Escape", "del": "Delete",
		"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	}
	names := strings.Fields("Alt Control Meta Shift Enter Escape Tab Space Backspace Delete Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight")
	if at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key) }); at >= 0 {
		return names[at]
	}
	return cmp.Or(short[strings.ToLower(key)], key)
}

func (s *step) fill() []string {
	target, value := s.target("selector"), s.arg("value")
	switch secret := s.get("secret").(type) {
	case vars.Template:
		value = s.text(secret, vars.Plain)
	case string:
		variable, inEnvironment := strings.CutPrefix(secret, "env://")
		if !inEnvironment {
			s.refuse("its secret is not in the environment")
		}
		value = s.need(variable)
	}
	calls := []string{method(target, "fill", cmp.Or(value, `""`), s.options())}
	// A playbook's fill also chooses in a select.
	if strings.Contains(string(s.Fingerprint), `"combobox"`) {
		calls[0] = s.call("setField", target, cmp.Or(value, `""`))
	}
	if s.flag("submit") {
		calls = append(calls, method(target, "press", `"Enter"`))
	}
	return calls
}

func (s *step) typeKeys() []string {
	target := s.target("selector")
	prepare := method(target, "press", `"ControlOrMeta+End"`)
	if s.flag("clear") {
		prepare = method(target, "clear")
	}
	return []string{prepare, method(target, "pressSequentially", s.arg("value"), s.options(option("delay", s.milliseconds("delay"))))}
}

func (s *step) form() (calls []string) {
	var stand holes
	var words []string
	for _, field := range s.list("fields") {
		words = append(words, stand.punch(field))
	}
	entries, err := forms.ParseEntries(words)
	if err != nil {
		s.refuse("its fields are variables")
	}
	target := ""
	for _, entry := range entries {
		selector := entry.Name
		if !strings.ContainsAny(selector, "#.[=") || strings.HasSuffix(selector, ".") {
			selector = "label=" + selector
		}
		target = s.locate(stand.refill(selector), false, false)
		args := []string{target}
		for _, value := range entry.Values {
			args = append(args, s.text(stand.refill(value), vars.Plain))
		}
		calls = append(calls, s.call("setField", args...))
	}
	if s.flag("submit") {
		calls = append(calls, target+`.locator("xpath=ancestor::form").locator("[type=submit], button:not([type])")`+onlyVisible+".first().click()")
	}
	return calls
}

func (s *step) scroll() string {
	where := strings.ToLower(s.Args.Text("where"))
	axis, sign := map[string]string{"up": "top", "down": "top", "top": "top", "bottom": "top", "left": "left", "right": "left"}[where], ""
	if axis == "" {
		return method(s.target("where"), "scrollIntoViewIfNeeded", s.options())
	}
	if s.get("where"); where == "up" || where == "top" || where == "left" {
		sign = "-"
	}
	distance := cmp.Or(s.number("pixels"), "0")
	if where == "top" || where == "bottom" {
		distance = "1e9"
	}
	box := method(s.document(), "locator", `":root"`)
	if within := s.get("within"); within != nil {
		box = s.locate(within, false, false)
	}
	screenful := map[string]string{"top": "box.clientHeight", "left": "box.clientWidth"}[axis]
	return method(box, "evaluate", fmt.Sprintf(`(box, pixels) => box.scrollBy({ %s: %s(pixels || 0.9 * %s), behavior: "instant" })`, axis, sign, screenful), distance)
}

func (s *step) mouse() (calls []string) {
	event, words := s.fixed("event"), s.list("at")
	if event == "wheel" || len(words) > 1 {
		s.refuse("only a move, a press or a release at one point is converted")
	}
	for _, word := range words {
		at, isPoint := locator.ParsePoint(vars.Text(word))
		if !isPoint {
			s.refuse("its point holds a variable")
		}
		calls = append(calls, method(s.tab+".mouse", "move", fmt.Sprintf("%g, %g", at.X, at.Y)))
	}
	if options := object(option("button", s.arg("button"))); event != "move" {
		calls = append(calls, method(s.tab+".mouse", event, options))
	}
	return calls
}

func (s *step) screenshot() string {
	path := cmp.Or(s.arg("out"), `test.info().outputPath(`+literal("step-"+s.Number+".png")+")")
	if s.Args.Get("compare") != nil {
		s.refuse("Playwright compares only with pictures that it took itself, by toHaveScreenshot")
	}
	var masks []string
	for _, mask := range s.list("mask") {
		masks = append(masks, s.locate(mask, false, false))
	}
	options := []string{property("path", path)}
	if masks != nil {
		options = append(options, property("mask", array(masks)))
	}
	if s.Args.Get("selector") != nil {
		return method(s.target("selector"), "screenshot", object(options...))
	}
	return method(s.tab, "screenshot", object(append(options, property("fullPage", fmt.Sprint(s.flag("full"))))...))
}
